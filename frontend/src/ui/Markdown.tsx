import { lazy, Suspense } from "react";

import classes from "./Markdown.module.css";
import { isTangled } from "./tangled";

const RenderedMarkdown = lazy(() => import("./RenderedMarkdown"));

/** What a user wrote. It is plain text until the parser has loaded. */
export function Markdown({ text }: { text: string }) {
  const plain = <p style={{ whiteSpace: "pre-wrap" }}>{text}</p>;
  return (
    <div className={classes.markdown}>
      <Suspense fallback={plain}>{isTangled(text) ? plain : <RenderedMarkdown text={text} />}</Suspense>
    </div>
  );
}
