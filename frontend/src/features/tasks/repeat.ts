import type { Day } from "../../format/calendar";

export const WEEKDAYS = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];
const FREQUENCIES = ["HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY"] as const;
export const MONTHLY_WAYS = ["date", "weekday", "lastWeekday", "lastDay"] as const;

/** An RFC 5545 rule as the editor's fields. A rule that they can't express is "custom". */
export interface Repeat {
  frequency: "none" | "custom" | (typeof FREQUENCIES)[number];
  interval: number;
  /** Empty for the weekday of the first occurrence. */
  weekdays: readonly string[];
  monthly: (typeof MONTHLY_WAYS)[number];
  end: "never" | "until" | "count";
  until: Day;
  count: number;
  custom: string;
}

export const NO_REPEAT: Repeat = {
  frequency: "none",
  interval: 1,
  weekdays: [],
  monthly: "date",
  end: "never",
  until: "",
  count: 10,
  custom: "",
};

export function weekdayOf(day: Day): string {
  return WEEKDAYS[(new Date(day).getUTCDay() + 6) % 7] as string;
}

/** 2 for the second Tuesday of a month. */
export function weekOfMonth(day: Day): number {
  return Math.ceil(Number(day.slice(8)) / 7);
}

function monthlyParts(way: Repeat["monthly"], first: Day): string[] {
  if (way === "weekday") return [`BYDAY=${weekOfMonth(first)}${weekdayOf(first)}`];
  if (way === "lastWeekday") return [`BYDAY=-1${weekdayOf(first)}`];
  if (way === "lastDay") return ["BYMONTHDAY=-1"];
  // A bare rule would skip the months that lack the date. This one takes their last day.
  const date = Number(first.slice(8));
  return date > 28 ? [`BYMONTHDAY=${[28, 29, 30, 31].slice(0, date - 27)}`, "BYSETPOS=-1"] : [];
}

export function writeRule(repeat: Repeat, first: Day): string | null {
  const { frequency, interval, weekdays } = repeat;
  if (frequency === "none") return null;
  if (frequency === "custom") return repeat.custom.trim() || null;
  const parts = [`FREQ=${frequency}`];
  if (interval > 1) parts.push(`INTERVAL=${interval}`);
  if (frequency === "WEEKLY" && weekdays.length > 0) {
    parts.push(`BYDAY=${WEEKDAYS.filter((day) => weekdays.includes(day))}`);
  }
  if (frequency === "MONTHLY") parts.push(...monthlyParts(repeat.monthly, first));
  if (repeat.end === "until") parts.push(`UNTIL=${repeat.until.replaceAll("-", "")}T235959`);
  if (repeat.end === "count") parts.push(`COUNT=${repeat.count}`);
  return parts.join(";");
}

/** The fields are accepted only if they write the same rule back, so that editing loses nothing. */
export function readRule(rule: string | null, first: Day, dayOf: (utc: string) => Day): Repeat {
  if (!rule) return NO_REPEAT;
  const parts: Record<string, string> = Object.fromEntries(
    rule.split(";").map((p) => p.split("=")),
  );
  const frequency = FREQUENCIES.find((name) => name === parts.FREQ);
  const custom: Repeat = { ...NO_REPEAT, frequency: "custom", custom: rule };
  if (!frequency) return custom;
  const read: Repeat = {
    ...custom,
    frequency,
    interval: Number(parts.INTERVAL ?? 1),
    weekdays: frequency === "WEEKLY" ? (parts.BYDAY?.split(",") ?? []) : [],
    end: parts.UNTIL ? "until" : parts.COUNT ? "count" : "never",
    until: parts.UNTIL ? readUntil(parts.UNTIL, dayOf) : "",
    count: Number(parts.COUNT ?? NO_REPEAT.count),
  };
  const wanted = essence(rule, first);
  return (
    MONTHLY_WAYS.map((monthly) => ({ ...read, monthly })).find(
      (repeat) => essence(writeRule(repeat, first) ?? "", first) === wanted,
    ) ?? custom
  );
}

function readUntil(until: string, dayOf: (utc: string) => Day): Day {
  const day = until.replace(/^(\d{4})(\d\d)(\d\d).*/, "$1-$2-$3");
  return until.endsWith("Z")
    ? dayOf(until.replace(/^.*T(\d\d)(\d\d)(\d\d)/, `${day}T$1:$2:$3`))
    : day;
}

/** A rule less its order, its end date and the parts that only say what is so anyway. */
function essence(rule: string, first: Day): string {
  const implied = ["INTERVAL=1", "WKST=MO"];
  if (rule.includes("FREQ=MONTHLY")) implied.push(`BYMONTHDAY=${Number(first.slice(8))}`);
  return rule
    .split(";")
    .filter((part) => !implied.includes(part) && !part.startsWith("UNTIL="))
    .map((part) => part.split(/[=,]/).sort().join())
    .sort()
    .join(";");
}
