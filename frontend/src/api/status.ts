import { useQuery } from "@tanstack/react-query";
import { createContext, use, useEffect, useMemo, useState } from "react";
import { Calendar } from "../format/calendar";
import { bodyOf, http } from "./http";

/** The agent's idea of time, which is the one that reminders follow. */
export interface AgentClock {
  calendar: Calendar;
  /** How far the agent's clock is ahead of the browser's. */
  skewMs: number;
}

export const ClockContext = createContext<AgentClock | null>(null);

export function useStatus() {
  const query = useQuery({
    queryKey: ["settings", "status"],
    queryFn: async () => {
      const status = await bodyOf(http.GET("/api/status"));
      return { ...status, skewMs: Date.parse(status.now) - Date.now() };
    },
    refetchInterval: 60_000,
  });
  const { timezone, locale, skewMs = 0 } = query.data ?? {};
  const calendar = useMemo(
    () => (timezone && locale ? new Calendar(timezone, locale) : null),
    [timezone, locale],
  );
  const clock = useMemo(() => calendar && { calendar, skewMs }, [calendar, skewMs]);
  return { clock, error: query.error };
}

function useClock(): AgentClock {
  const clock = use(ClockContext);
  if (!clock) throw new Error("A page was drawn before the agent’s clock was known.");
  return clock;
}

export function useCalendar(): Calendar {
  return useClock().calendar;
}

/** The agent's time in milliseconds. The caller is drawn again every `tickMs`. */
export function useNow(tickMs = 15_000): number {
  const { skewMs } = useClock();
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), tickMs);
    return () => clearInterval(timer);
  }, [tickMs]);
  return Date.now() + skewMs;
}
