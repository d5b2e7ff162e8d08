import { expect, test } from "vitest";
import { formatBytes, formatCountdown } from "./amounts";

test.each([
  [0, "0 kB"],
  [999_600, "1 MB"],
  [386e6, "386 MB"],
  [999.9e6, "1.0 GB"],
  [2.497e9, "2.5 GB"],
])("%d bytes are %s", (bytes, text) => expect(formatBytes(bytes)).toBe(text));

test.each([
  [-3, "0:00"],
  [0.2, "0:01"],
  [59.5, "1:00"],
  [245, "4:05"],
  [3845, "1:04:05"],
])("%d seconds count down as %s", (seconds, text) => expect(formatCountdown(seconds)).toBe(text));
