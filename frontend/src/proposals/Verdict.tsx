import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

import { Prose } from "../ui/Prose";
import classes from "./Verdict.module.css";

const withBoldFigures = (text: string) =>
  text.split(/(\d(?:[\d.,]*\d)?%?)/).map((part, index) => (index % 2 ? <b key={index}>{part}</b> : part));

/** A card with what a comparison comes to. `children` go at its foot. */
export function Verdict({ sentences, children }: { sentences: string[]; children?: ReactNode }) {
  const { t } = useTranslation();
  return (
    <section aria-label={t("proposals.verdict")} className={classes.card}>
      <p className={classes.sentences}>
        {sentences.map((sentence, index) => (
          <span key={index}>
            <Prose text={sentence} plain={withBoldFigures} />{" "}
          </span>
        ))}
      </p>
      {children}
    </section>
  );
}
