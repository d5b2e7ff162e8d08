import { useQuery } from "@tanstack/react-query";
import { bodyOf, http } from "../../api/http";
import { useCalendar, useNow } from "../../api/status";
import { formatBytes } from "../../format/amounts";
import { Loaded } from "../../ui/States";
import { Chart } from "./Chart";
import { type Sample, sleepsOf, spanOf } from "./plot";

export const REFRESH_MS = 2000;
const MOST_SLEEPS = 5;

export function Load() {
  const query = useQuery({
    queryKey: ["activity", "usage"],
    queryFn: () => bodyOf(http.GET("/api/activity/usage")),
    refetchInterval: REFRESH_MS,
    staleTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ samples, kreo_bytes, ...usage }) => {
        const memory = describeShare(usage.memory_used_bytes, usage.memory_total_bytes);
        return (
          <div className="card padded charts">
            <Chart title="CPU" measure="cpu_percent" samples={samples} />
            <Chart
              title="RAM"
              detail={kreo_bytes ? `${memory}; Kreo holds ${formatBytes(kreo_bytes)}` : memory}
              measure="memory_percent"
              samples={samples}
            />
            <Chart
              title="GPU"
              detail={describeShare(usage.gpu_used_bytes, usage.gpu_total_bytes)}
              measure="gpu_percent"
              samples={samples}
            />
            <div className="chart-axis hint">
              <span>{spanOf(samples) / 60} minutes ago</span>
              <span className="asleep-key">Model asleep</span>
              <span>Now</span>
            </div>
            <Sleeps samples={samples} />
          </div>
        );
      }}
    </Loaded>
  );
}

function Sleeps({ samples }: { samples: readonly Sample[] }) {
  const calendar = useCalendar();
  const now = useNow();
  const sleeps = sleepsOf(samples).slice(-MOST_SLEEPS).reverse();
  if (sleeps.length === 0) return null;
  const time = (secondsAgo: number) => calendar.time(now - secondsAgo * 1000);
  return (
    <ul className="sleeps hint" aria-label="Times asleep">
      {sleeps.map(({ from, to, reason }, index) => (
        <li key={index}>
          <span>
            {time(from)} to {to === 0 ? "now" : time(to)}
          </span>{" "}
          {reason}
        </li>
      ))}
    </ul>
  );
}

function describeShare(used: number | null, total: number | null): string | undefined {
  if (used === null) return undefined;
  return total ? `${formatBytes(used)} of ${formatBytes(total)}` : formatBytes(used);
}
