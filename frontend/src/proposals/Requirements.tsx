import { useTranslation } from "react-i18next";

import type { RequirementResult } from "../api/schema";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";
import classes from "./Proposal.module.css";

/** For the foot of a Verdict. */
export function Requirements({ results }: { results: RequirementResult[] }) {
  const { t } = useTranslation();
  if (results.length === 0) return null;
  return (
    <ul aria-label={t("proposals.requirements.title")} className={classes.checks}>
      {results.map(({ expression, met, detail }, index) => (
        <li key={index}>
          <b className="row" style={{ gap: 5, color: met ? "var(--good)" : "var(--bad)" }}>
            <Icon name={met ? "placed" : "blocked"} />
            {t(met ? "proposals.requirements.met" : "proposals.requirements.unmet")}
          </b>{" "}
          <code className="mono">{expression}</code>{" "}
          <span className="muted">
            <Prose text={detail} />
          </span>
        </li>
      ))}
    </ul>
  );
}
