import { useTranslation } from "react-i18next";

import { formatNumber } from "../lib/format";
import { OutcomeLabel } from "../ui/Labels";
import { OUTCOME_LOOKS, OUTCOMES } from "../ui/outcomes";
import classes from "./Run.module.css";
import { usePodFilters } from "./usePodFilters";
import { useRun } from "./useRun";

export function OutcomeTiles() {
  const { t } = useTranslation();
  const { summary } = useRun();
  const { outcome: chosen, change } = usePodFilters();
  return (
    <div role="group" aria-label={t("run.outcomes")} className={classes.tiles}>
      {OUTCOMES.map((outcome) => (
        <button
          key={outcome}
          aria-pressed={outcome === chosen}
          disabled={summary[outcome] === 0}
          style={{ "--tone": OUTCOME_LOOKS[outcome].color } as React.CSSProperties}
          onClick={() => change({ outcome: outcome === chosen ? undefined : outcome })}
        >
          <OutcomeLabel outcome={outcome} />
          <strong>{formatNumber(summary[outcome])}</strong>
          <small>{t(`outcome.${outcome}.meaning`)}</small>
        </button>
      ))}
    </div>
  );
}
