import type { Reply } from "../../api/types";
import { Words } from "../../ui/Words";
import { Markdown } from "../chat/Markdown";
import { addressOf, linkCitations, type Source } from "./citations";
import "./sources.css";

export function sourcesOf({ steps }: Reply): Source[] {
  return steps.flatMap(({ outcome }) => (outcome.kind === "facts" ? outcome.sources : []));
}

/** A reply that rests on web pages. Nothing is loaded from them, not even an icon. */
export function SourcedReply({ reply }: { reply: Reply }) {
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
      <ol className="sources" aria-label="Sources">
        {sources.map((source, index) => (
          <SourceCard key={index} source={source} number={index + 1} />
        ))}
      </ol>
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

function SourceCard({ source, number }: { source: Source; number: number }) {
  const url = addressOf(source);
  return (
    <li>
      <a className="card" href={url?.href} title={url?.href} target="_blank" rel="noopener noreferrer">
        <span className="source-site hint">
          <b>{number}</b>
          <span>{url?.hostname.replace(/^www\./, "")}</span>
        </span>
        <strong dir="auto">{source.title}</strong>
        {source.excerpt && (
          <span className="source-excerpt hint" dir="auto">
            {source.excerpt}
          </span>
        )}
      </a>
    </li>
  );
}
