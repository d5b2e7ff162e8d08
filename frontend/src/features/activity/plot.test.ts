import { expect, test } from "vitest";
import { type Sample, sleepsOf, spanOf, stretchesOf } from "./plot";

function sample(ago: number, cpu: number | null, reason: string | null = null): Sample {
  return {
    seconds_ago: ago,
    cpu_percent: cpu,
    memory_percent: null,
    gpu_percent: null,
    sleep_reason: reason,
  };
}

test("a missing reading or a stall breaks the line", () => {
  const samples = [sample(200, 1), sample(8, 0), sample(6, 2), sample(4, null), sample(2, 3)];
  const lengths = stretchesOf(samples, "cpu_percent").map((stretch) => stretch.length);
  expect(lengths).toEqual([1, 2, 1]);
  expect(stretchesOf(samples, "gpu_percent")).toEqual([]);
  expect(spanOf(samples)).toBe(300);
});

test("a sleep runs until the model is seen awake, or until now", () => {
  const samples = [sample(8, 1, "a"), sample(6, 1, "b"), sample(4, 1), sample(2, 1, "c")];
  expect(sleepsOf(samples)).toEqual([
    { from: 8, to: 4, reason: "a" },
    { from: 2, to: 0, reason: "c" },
  ]);
});
