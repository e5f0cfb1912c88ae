import { lazy, Suspense } from "react";

import classes from "./Markdown.module.css";

const RenderedMarkdown = lazy(() => import("./RenderedMarkdown"));

/** What a user wrote. It is plain text until the parser has loaded. */
export function Markdown({ text }: { text: string }) {
  return (
    <div className={classes.markdown}>
      <Suspense fallback={<p style={{ whiteSpace: "pre-wrap" }}>{text}</p>}>
        <RenderedMarkdown text={text} />
      </Suspense>
    </div>
  );
}
