import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, Outlet, useParams } from "react-router";

import { isWorking } from "../api/jobs";
import { runQuery } from "../api/runs";
import type { Run } from "../api/schema";
import { Loaded, Problem, Working } from "../ui/States";
import { RunHeading } from "./RunHeading";

/** Waits for the run, so that the screens inside see only a finished one. */
export function RunLayout() {
  const { t } = useTranslation();
  const query = useQuery(runQuery(useParams().runId!));
  return (
    <Loaded query={query} wayOut={<Link to="/">{t("common.toSnapshots")}</Link>}>
      {(run) => (run.status === "succeeded" ? <Outlet key={run.id} context={run} /> : <Unfinished run={run} />)}
    </Loaded>
  );
}

function Unfinished({ run }: { run: Run }) {
  const { t } = useTranslation();
  return (
    <div className="stack">
      <RunHeading run={run} />
      {isWorking(run) ? (
        <Working label={t("run.working")} progress={run.progress} queued={run.status === "queued"} />
      ) : (
        <Problem title={t("run.failed")} cause={run.error} hint={t("run.failedHint")} />
      )}
    </div>
  );
}
