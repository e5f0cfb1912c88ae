import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import { paths } from "../lib/paths";
import { useRun } from "../run/useRun";
import { FindingList, isPressing } from "./FindingList";
import classes from "./Findings.module.css";
import { runFindingsQuery } from "./queries";
import { Unavailable } from "./Unavailable";

/** With `pod`, only the findings that bear on that pod. */
export function RunFindings({ pod }: { pod?: string }) {
  const { t } = useTranslation();
  const run = useRun();
  const query = useQuery(runFindingsQuery(run.id, pod));
  if (query.isError) return <Unavailable retry={query.refetch} />;
  // The run's warnings stand just above, and some findings repeat one word for word.
  const said = new Set(run.warnings.map(({ message }) => message));
  const { findings: all = [], elsewhere = 0 } = query.data ?? {};
  const findings = all.filter(({ message }) => !said.has(message));
  if (findings.length === 0) return null;
  return (
    <section aria-label={t(pod ? "lint.ofPod" : "lint.ofRun")} className={classes.box}>
      <FindingList findings={findings} opens={(first) => first === findings[0] && isPressing(first)} />
      {elsewhere > 0 && (
        <p className={classes.foot}>
          <Link to={paths.snapshot(run.snapshot)}>{t("lint.elsewhere", { count: elsewhere })}</Link>
        </p>
      )}
    </section>
  );
}
