import { Link } from "react-router";

import { serverText } from "../i18n/serverText";
import { paths } from "../lib/paths";
import { useRun } from "../run/useRun";
import classes from "./Diagnosis.module.css";

interface SentenceProps {
  text: string;
  about: { pods?: string[]; nodes?: string[] };
}

/** A sentence of a diagnosis. Of the names between its backticks, pods and nodes become links. */
export function Sentence({ text, about: { pods = [], nodes = [] } }: SentenceProps) {
  const run = useRun();
  const address = (name: string) =>
    (pods.includes(name) && paths.pod(run.id, name)) || (nodes.includes(name) && paths.heatmap(run.id, { node: name }));
  return serverText(text)
    .split(/`([^`]+)`/)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      const to = address(part);
      return to ? (
        <Link key={index} to={to} className={`mono ${classes.link}`}>
          {part}
        </Link>
      ) : (
        <code key={index} className={`mono ${classes.code}`}>
          {part}
        </code>
      );
    });
}
