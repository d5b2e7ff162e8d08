import type { Schemas } from "../../api/types";
import { keepSafeUrl } from "./Markdown";

/** In the order that the reply's [1] and [2] count by. Every word here was written by a stranger. */
export function Sources({ sources }: { sources: readonly Schemas["Source"][] }) {
  if (sources.length === 0) return null;
  return (
    <ol className="card divided sources" aria-label="Sources">
      {sources.map(({ title, url, excerpt }, index) => (
        <li key={index}>
          <span className="tag">{index + 1}</span>
          <div>
            <a
              href={keepSafeUrl(url) || undefined}
              title={url}
              target="_blank"
              rel="noopener noreferrer"
              dir="auto"
            >
              {title || url}
            </a>
            {excerpt ? (
              <details className="hint">
                <summary>{hostOf(url)}</summary>
                <q dir="auto">{excerpt}</q>
              </details>
            ) : (
              <p className="hint">{hostOf(url)}</p>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}

function hostOf(url: string): string {
  return URL.canParse(url) ? new URL(url).host : url;
}
