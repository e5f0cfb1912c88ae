import type { ReactNode } from "react";

import { serverText } from "../i18n/serverText";
import { Breakable } from "./Breakable";

interface ProseProps {
  text: string;
  /** Dresses the text that is not code. */
  plain?: (text: string) => ReactNode;
}

/** A message from the server, which puts commands between backticks. */
export function Prose({ text, plain = (part) => part }: ProseProps) {
  return serverText(text)
    .split(/`([^`]+)`/)
    .map((part, index) =>
      index % 2 === 0 ? (
        <span key={index}>{plain(part)}</span>
      ) : (
        <code key={index} className="mono" style={{ background: "var(--track)", borderRadius: 3, paddingInline: 3 }}>
          <Breakable parts={part.split(/(?<=,)/)} />
        </code>
      ),
    );
}
