import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { NavLink, useParams } from "react-router";

import { runQuery } from "../api/runs";
import { paths } from "../lib/paths";
import classes from "./Shell.module.css";

/** The way back from a run to its snapshot, and across to the run's other views. */
export function Trail() {
  const { t } = useTranslation();
  const { runId } = useParams();
  return (
    <nav aria-label={t("common.breadcrumbs")} className={classes.trail}>
      <NavLink to="/" end className={classes.crumb}>
        {t("snapshots.title")}
      </NavLink>
      {runId ? (
        <RunTrail runId={runId} />
      ) : (
        <NavLink to={paths.configs()} className={classes.crumb}>
          {t("editor.title")}
        </NavLink>
      )}
    </nav>
  );
}

function RunTrail({ runId }: { runId: string }) {
  const { t } = useTranslation();
  const { data: run } = useQuery(runQuery(runId));
  if (!run) return null;
  return (
    <>
      <span className={classes.slash} />
      <NavLink to={paths.snapshot(run.snapshot)} className={`${classes.crumb} clip`}>
        {run.snapshot_name}
      </NavLink>
      <span className={classes.slash} />
      <NavLink to={paths.run(run.id)} end className={classes.tab}>
        {t("run.overview")}
      </NavLink>
      <NavLink to={paths.heatmap(run.id)} className={classes.tab}>
        {t("heatmap.title")}
      </NavLink>
      <NavLink to={paths.weights(run.id)} className={classes.tab}>
        {t("weights.title")}
      </NavLink>
      <NavLink to={paths.timing(run.id)} className={classes.tab}>
        {t("timing.title")}
      </NavLink>
    </>
  );
}
