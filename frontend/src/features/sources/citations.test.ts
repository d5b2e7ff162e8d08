import { expect, test } from "vitest";
import { linkCitations } from "./citations";

const sources = [
  { title: "Moles", url: "https://example.org/Mole_(animal)", excerpt: "" },
  { title: "Trap", url: "javascript:alert(1)", excerpt: "" },
];

test("a citation links to its source, and code is left alone", () => {
  expect(linkCitations("They dig [1]. `a[1]`", sources)).toBe(
    "They dig [\\[1\\]](<https://example.org/Mole_(animal)>). `a[1]`",
  );
});

test("a number with no web address behind it stays plain", () => {
  expect(linkCitations("[0] [2] [3]", sources)).toBe("[0] [2] [3]");
});
