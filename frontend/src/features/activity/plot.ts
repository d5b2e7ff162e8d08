import type { Schemas } from "../../api/types";

export type Sample = Schemas["Sample"];
export type Measure = "cpu_percent" | "memory_percent" | "gpu_percent";
export interface Sleep {
  from: number;
  to: number;
  reason: string;
}

/** Samples further apart than this have a gap between them, as when the computer slept. */
const GAP_SECONDS = 10;
const SPANS_MINUTES = [2, 5, 10, 15];

/** The shortest round span that holds every sample, in seconds. */
export function spanOf(samples: readonly Sample[]): number {
  const oldest = samples[0]?.seconds_ago ?? 0;
  return 60 * (SPANS_MINUTES.find((minutes) => minutes * 60 >= oldest) ?? 15);
}

/** Unbroken stretches of [seconds ago, percent]. A missing reading is a gap, never a zero. */
export function stretchesOf(samples: readonly Sample[], measure: Measure): [number, number][][] {
  const stretches: [number, number][][] = [];
  samples.forEach((sample, index) => {
    const percent = sample[measure];
    if (percent === null) return;
    const before = samples[index - 1];
    if (!before || before[measure] === null || isGap(before, sample)) stretches.push([]);
    stretches.at(-1)?.push([sample.seconds_ago, percent]);
  });
  return stretches;
}

/** In seconds ago. Each keeps the reason that it began with. */
export function sleepsOf(samples: readonly Sample[]): Sleep[] {
  const sleeps: Sleep[] = [];
  samples.forEach(({ seconds_ago, sleep_reason }, index) => {
    if (sleep_reason === null) return;
    const to = samples[index + 1]?.seconds_ago ?? 0;
    const last = sleeps.at(-1);
    if (last?.to === seconds_ago) last.to = to;
    else sleeps.push({ from: seconds_ago, to, reason: sleep_reason });
  });
  return sleeps;
}

function isGap(before: Sample, sample: Sample): boolean {
  return before.seconds_ago - sample.seconds_ago > GAP_SECONDS;
}
