import type { Schemas } from "../../api/types";

export type Source = Schemas["Source"];

const CODE = /(```[\s\S]*?(?:```|$)|`[^`\n]*`)/;

/** Where a source may be opened. The agent sends only web addresses, and this doesn't rely on it. */
export function addressOf(source: Source | undefined): URL | null {
  try {
    const url = new URL(source?.url ?? "");
    return ["http:", "https:"].includes(url.protocol) ? url : null;
  } catch {
    return null;
  }
}

/** Turns each `[n]` outside code into a Markdown link to its source. */
export function linkCitations(text: string, sources: readonly Source[]): string {
  function link(mark: string, number: string) {
    const url = addressOf(sources[Number(number) - 1]);
    return url ? `[\\[${number}\\]](<${url.href}>)` : mark;
  }
  return text
    .split(CODE)
    .map((part, index) => (index % 2 ? part : part.replace(/\[(\d+)\]/g, link)))
    .join("");
}
