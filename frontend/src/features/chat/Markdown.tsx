import { type ComponentProps, memo, useDeferredValue } from "react";
import ReactMarkdown, { type Components, type ExtraProps } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";
import { CopyButton } from "../../ui/CopyButton";
import "./markdown.css";

/** Relative addresses are refused too: a reply mustn't be able to link to the agent's own routes. */
export function keepSafeUrl(url: string): string {
  return /^(https?:\/\/|mailto:)/i.test(url) ? url : "";
}

function Link({ href, children }: ComponentProps<"a">) {
  if (!href) return <span>{children}</span>;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

function CodeBlock({ node, children }: ComponentProps<"pre"> & ExtraProps) {
  const code = node?.children[0];
  if (code?.type !== "element") return null;
  const language = /language-(\S+)/.exec(String(code.properties.className))?.[1];
  const source = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
  return (
    <div className="code-block">
      <div className="code-block-bar">
        <span>{language ?? "text"}</span>
        <CopyButton label="Copy code" text={source.replace(/\n$/, "")} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it */}
      <pre tabIndex={0}>{children}</pre>
    </div>
  );
}

const PLUGINS = [remarkGfm, remarkBreaks];

const COMPONENTS: Components = {
  a: Link,
  pre: CodeBlock,
  // Loading an image would tell its host that the reply was read, and whatever its address holds.
  img: ({ src, alt }) => <Link href={src}>Image{alt && `: ${alt}`}</Link>,
  table: ({ children }) => (
    <div className="table-scroll">
      <table>{children}</table>
    </div>
  ),
};

const Rendered = memo(({ text }: { text: string }) => (
  <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS} urlTransform={keepSafeUrl}>
    {text}
  </ReactMarkdown>
));

/** HTML in the text is shown as text. */
export function Markdown({ text }: { text: string }) {
  // A long reply that streams fast is parsed as often as there is time for, not for each token.
  const settled = useDeferredValue(text);
  return (
    <div className="markdown">
      <Rendered text={settled} />
    </div>
  );
}
