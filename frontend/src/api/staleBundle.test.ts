import { expect, test } from "vitest";
import { claimReload } from "./staleBundle";

function emptyStorage() {
  const items = new Map<string, string>();
  return {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => void items.set(key, value),
  };
}

test("an old bundle reloads once for each build that is served", () => {
  const storage = emptyStorage();
  const claims = ["b", "b", "c", "c"].map((served) => claimReload("a", served, storage));
  expect(claims).toEqual([true, false, true, false]);
});

test.each([
  ["a", "a"],
  [null, "a"],
  ["a", null],
])("bundle %s served as %s stays", (own, served) => {
  expect(claimReload(own, served, emptyStorage())).toBe(false);
});

test("a page that can't record the attempt stays", () => {
  const setItem = () => {
    throw new Error("quota");
  };
  expect(claimReload("a", "b", { ...emptyStorage(), setItem })).toBe(false);
});
