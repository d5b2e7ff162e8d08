import type { Reply } from "../../api/types";
import { Words } from "../../ui/Words";
import { Markdown } from "../chat/Markdown";
import { sourcesOf } from "../chat/replyParts";
import { addressOf, linkCitations, type Source } from "./citations";
import "./citations.css";

/** The words of a reply that rests on web pages, with each citation a link to its page. */
export function CitedText({ reply }: { reply: Reply }) {
  const sources = sourcesOf(reply);
  return (
    <>
      {reply.steps.map(({ outcome }, step) =>
        outcome.kind === "facts" && outcome.by_model ? (
          <div key={step} className="cited">
            <Markdown text={linkCitations(outcome.text, sources)} />
          </div>
        ) : (
          outcome.text.split("\n\n").map((paragraph, index) => (
            <p key={`${step}.${index}`} className="exact cited" dir="auto">
              {outcome.kind === "facts" ? (
                <Quotation text={paragraph} sources={sources} />
              ) : (
                <Words text={paragraph} />
              )}
            </p>
          ))
        ),
      )}
    </>
  );
}

/** A page's own words are never read as Markdown. */
function Quotation({ text, sources }: { text: string; sources: readonly Source[] }) {
  const [, words, number] = /^(.*)\[(\d+)\]$/s.exec(text) ?? [];
  const url = addressOf(sources[Number(number) - 1]);
  if (!url) return text;
  return (
    <>
      {words}
      <a href={url.href} title={url.href} target="_blank" rel="noopener noreferrer">
        [{number}]
      </a>
    </>
  );
}
