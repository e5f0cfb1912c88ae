import { Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import { runsQuery } from "../api/runs";
import type { Run } from "../api/schema";
import { formatNumber, formatTime } from "../lib/format";
import { paths } from "../lib/paths";
import { ScenarioSummary } from "../pending/Scenario";
import { type Column, DataTable } from "../ui/DataTable";
import { OutcomeLabel } from "../ui/Labels";
import { OUTCOMES } from "../ui/outcomes";
import { Paged, usePaging } from "../ui/Paged";
import { Panel } from "../ui/Panel";
import { Empty } from "../ui/States";
import { configName } from "./configName";
import { JobStatus } from "./JobStatus";

export function RunList({ snapshot }: { snapshot: string }) {
  const { t } = useTranslation();
  const paging = usePaging("page", 10);
  const query = useQuery(runsQuery({ snapshot, ...paging.query }));
  const scenario: Column<Run> = {
    id: "scenario",
    label: t("pending.scenario.title"),
    width: "20%",
    cell: (run) => <ScenarioSummary steps={run.scenario} />,
  };
  const columns: Column<Run>[] = [
    {
      id: "started",
      label: t("snapshots.runColumns.started"),
      width: 190,
      cell: (run) => <Link to={paths.run(run.id)}>{formatTime(run.created_at)}</Link>,
    },
    {
      id: "config",
      label: t("snapshots.runColumns.config"),
      width: 200,
      cell: (run) => configName(run, t),
    },
    { id: "mode", label: t("snapshots.runColumns.mode"), width: 80, cell: (run) => t(`newRun.modes.${run.mode}.name`) },
    { id: "seed", label: t("snapshots.runColumns.seed"), width: 70, cell: (run) => run.seed },
    ...(query.data?.results.some((run) => run.scenario.length > 0) ? [scenario] : []),
    { id: "result", label: t("snapshots.runColumns.result"), cell: (run) => <Result run={run} /> },
  ];
  return (
    <Panel title={t("snapshots.runs")}>
      <Paged
        paging={paging}
        query={query}
        empty={<Empty title={t("snapshots.noRuns")} hint={t("snapshots.noRunsHint")} />}
      >
        {(rows) => <DataTable label={t("snapshots.runs")} columns={columns} rows={rows} />}
      </Paged>
    </Panel>
  );
}

function Result({ run }: { run: Run }) {
  const { summary } = run;
  if (!summary) return <JobStatus job={run} />;
  return (
    <Group gap="2px 14px" fz={12}>
      {OUTCOMES.filter((outcome) => summary[outcome] > 0).map((outcome) => (
        <OutcomeLabel key={outcome} outcome={outcome}>
          {formatNumber(summary[outcome])}
        </OutcomeLabel>
      ))}
    </Group>
  );
}
