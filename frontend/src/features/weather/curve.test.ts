import { expect, test } from "vitest";
import { pathThrough, scaleFor } from "./curve";

test("the warmest reading is at the top and the coldest at the bottom", () => {
  expect([-4, 1, 6].map(scaleFor([-4, null, 6]))).toEqual([100, 50, 0]);
});

test("steady weather is a level line through the middle", () => {
  expect(pathThrough([0, 0], scaleFor([0, 0]))).toBe("M0.5,50.0L1.5,50.0");
});

test("a missing reading leaves a gap", () => {
  expect(pathThrough([1, 2, null, 0, 4], (value) => value)).toBe(
    "M0.5,1.0L1.5,2.0M3.5,0.0L4.5,4.0",
  );
});
