import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import type { Reply } from "../../api/types";
import { isExact, sourcesOf } from "./replyParts";
import { Sources } from "./Sources";

const source = (url: string, title = "A page") => ({ url, title, excerpt: "<b>Tides</b> turn" });
const replyOf = (...outcomes: object[]) =>
  ({ text: "Twice [1]", steps: outcomes.map((outcome) => ({ outcome })) }) as unknown as Reply;
const facts = (urls: string[], by_model = false) => ({
  kind: "facts",
  text: "Twice [1]",
  sources: urls.map((url) => source(url)),
  by_model,
});

test("numbers run on through every search of a reply", () => {
  const reply = replyOf(facts(["a", "b"]), { kind: "say", text: "" }, facts(["c"]));
  expect(sourcesOf(reply).map(({ url }) => url)).toEqual(["a", "b", "c"]);
});

test("the model's answer is Markdown, and a page's own words are not", () => {
  expect(isExact(replyOf(facts([], true)))).toBe(false);
  expect(isExact(replyOf(facts([], false)))).toBe(true);
});

test("a source shows its real host, and only a web address is a link", () => {
  const sources = [source("https://bank.test@tides.test/a"), source("javascript:alert(1)")];
  const html = renderToStaticMarkup(<Sources sources={sources} />);
  expect(html).toContain("<summary>tides.test</summary>");
  expect(html.match(/href=/g)).toHaveLength(1);
  expect(html).not.toContain("<b>");
});
