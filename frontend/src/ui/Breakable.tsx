import { Fragment } from "react";

/** Text with no spaces that may wrap between its parts. */
export function Breakable({ parts }: { parts: string[] }) {
  return (
    <span>
      {parts.map((part, index) => (
        <Fragment key={index}>
          {part}
          <wbr />
        </Fragment>
      ))}
    </span>
  );
}
