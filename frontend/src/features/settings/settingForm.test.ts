import { expect, test } from "vitest";
import { toEntry, toValue } from "./settingForm";

test("a value survives its control", () => {
  const list = { kind: "list", default: [], value: ["a b.exe", "c"] } as const;
  expect(toValue(list, `${toEntry(list)}\n\n`)).toEqual(list.value);
  expect(toEntry({ kind: "time", value: "08:30:00" })).toBe("08:30");
  expect(toEntry({ kind: "integer", value: 0 })).toBe("0");
});

test("only a plain number is sent as one", () => {
  const number = { kind: "number", default: 1 } as const;
  const sent = [" -0.5 ", "1,5", "0x10", ""].map((entry) => toValue(number, entry));
  expect(sent).toEqual([-0.5, "1,5", "0x10", null]);
});

test("emptying a text that has a default means none, not the default", () => {
  expect(toValue({ kind: "text", default: "win+k" }, "")).toBe("");
  expect(toValue({ kind: "text", default: null }, " ")).toBeNull();
});
