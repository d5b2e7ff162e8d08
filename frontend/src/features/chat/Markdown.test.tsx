import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./Markdown";

const render = (text: string) => renderToStaticMarkup(<Markdown text={text} />);

test.each([
  "[a](javascript:alert(1))",
  "[a](JaVa&#x53;cript:alert(1))",
  "[a](data:text/html,x)",
  "[a](/api/shutdown)",
  "[a](//example.test)",
  "[a](file:///C:/x)",
  "<ms-msdt:/id>",
])("%s is no link", (text) => {
  expect(render(text)).not.toContain("<a");
});

test("HTML is shown as text", () => {
  expect(render("<b onclick=x>hi</b>")).toContain("&lt;b onclick=x&gt;hi&lt;/b&gt;");
});

test("an image becomes a link that tells its host nothing", () => {
  const html = render("![cat](https://example.test/cat.png)");
  expect(html).not.toContain("<img");
  expect(html).toMatch(/href="https:\/\/example.test\/cat.png"[^>]*noreferrer">Image: cat/);
});

test("a code block that is still being written is drawn", () => {
  expect(render("```py\nprint(1")).toMatch(/<span>py<\/span>.*print\(1/s);
});
