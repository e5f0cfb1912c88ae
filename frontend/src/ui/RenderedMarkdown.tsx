import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

const SAFE_ADDRESS = /^(https?:\/\/|mailto:|\/(?![/\\]))/i;

function SafeLink({ href, children }: { href?: string; children: ReactNode }) {
  if (!href) return children;
  return (
    <a href={href} title={href} target={href.startsWith("/") ? undefined : "_blank"} rel="noreferrer nofollow ugc">
      {children}
    </a>
  );
}

// A comment must not add to the page's outline.
const heading = ({ children }: { children?: ReactNode }) => <p data-heading>{children}</p>;

const COMPONENTS: Components = {
  a: ({ href, children }) => <SafeLink href={href}>{children}</SafeLink>,
  // Fetching an image would tell its host who reads the comment.
  img: ({ src, alt }) => <SafeLink href={src}>{alt || src}</SafeLink>,
  input: ({ checked }) => <span>{checked ? "☑" : "☐"}</span>,
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [tag, heading])),
};

/** With no plugin for raw HTML, tags are shown as text. */
export default memo(function RenderedMarkdown({ text }: { text: string }) {
  return (
    <ReactMarkdown
      remarkPlugins={[remarkGfm]}
      components={COMPONENTS}
      urlTransform={(url) => (SAFE_ADDRESS.test(url) ? url : undefined)}
    >
      {text}
    </ReactMarkdown>
  );
});
