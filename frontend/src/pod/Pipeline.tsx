import { useTranslation } from "react-i18next";

import type { Explanation } from "../api/schema";
import { Icon } from "../ui/Icon";
import { stagesOf } from "./stages";
import classes from "./VerdictCard.module.css";

const MARKS = { passed: "check", stopped: "cross", skipped: "dash" } as const;

export function Pipeline({ explanation }: { explanation: Explanation }) {
  const { t } = useTranslation();
  return (
    <ol aria-label={t("pod.stages.title")} className={classes.pipeline}>
      {stagesOf(explanation).map(({ name, state, result }) => (
        <li key={name} data-state={state}>
          <span className={classes.mark}>
            <Icon name={MARKS[state]} size={11} />
          </span>
          <b>{t(`pod.stages.${name}`)}</b>
          <span className="muted clip" title={result}>
            {result}
          </span>
        </li>
      ))}
    </ol>
  );
}
