import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

import { Prose } from "../ui/Prose";
import classes from "./Verdict.module.css";

/** The most important come first. */
const HEADLINES = 3;

const withBoldFigures = (text: string) =>
  text
    .split(/((?<![\w-])\d(?:[\d.,]*\d)?(?:%|[KMGTP]i)?)/)
    .map((part, index) => (index % 2 ? <b key={index}>{part}</b> : part));

/** A card with what a comparison comes to. `children` go at its foot. */
export function Verdict({ sentences, children }: { sentences: string[]; children?: ReactNode }) {
  const { t } = useTranslation();
  return (
    <section aria-label={t("proposals.verdict")} className={classes.card}>
      <div className={classes.sentences}>
        <Sentences sentences={sentences.slice(0, HEADLINES)} />
        <Sentences sentences={sentences.slice(HEADLINES)} />
      </div>
      {children}
    </section>
  );
}

function Sentences({ sentences }: { sentences: string[] }) {
  if (sentences.length === 0) return null;
  return (
    <p>
      {sentences.map((sentence, index) => (
        <span key={index}>
          <Prose text={sentence} plain={withBoldFigures} />{" "}
        </span>
      ))}
    </p>
  );
}
