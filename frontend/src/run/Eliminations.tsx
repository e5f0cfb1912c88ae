import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";

import { workloadsQuery } from "../api/runs";
import type { WorkloadRow } from "../api/schema";
import { formatList, formatNumber, formatRounded } from "../lib/format";
import { pluginColor } from "../lib/pluginColor";
import { useView } from "../lib/useView";
import { type Column, DataTable } from "../ui/DataTable";
import { Icon } from "../ui/Icon";
import { PluginLabel, WorkloadLink } from "../ui/Labels";
import { OUTCOME_LOOKS, OUTCOMES } from "../ui/outcomes";
import { Paged, usePaging } from "../ui/Paged";
import { Panel, PanelNote } from "../ui/Panel";
import { SearchBox } from "../ui/SearchBox";
import { Empty } from "../ui/States";
import classes from "./Run.module.css";
import { useRun } from "./useRun";

/** The workload x filter table. */
export function Eliminations() {
  const { t } = useTranslation();
  const view = useView();
  const search = view.get("workload_search");
  const paging = usePaging("workload_page", 15);
  const query = useQuery(workloadsQuery(useRun().id, { search, ...paging.query }));
  const controls = (
    <SearchBox
      label={t("run.eliminations.search")}
      value={search}
      onChange={(text) => view.set({ workload_search: text, [paging.key]: undefined })}
    />
  );
  return (
    <Panel title={t("run.eliminations.title")} hint={t("run.eliminations.hint")} controls={controls}>
      <Paged paging={paging} query={query} empty={<Empty title={t("run.eliminations.empty")} />}>
        {(rows) => <Matrix rows={rows} />}
      </Paged>
    </Panel>
  );
}

function examined({ eliminated, feasible }: WorkloadRow): number {
  return Object.values(eliminated).reduce((sum, nodes) => sum + nodes, feasible);
}

function Matrix({ rows }: { rows: WorkloadRow[] }) {
  const { t } = useTranslation();
  const run = useRun();
  const active = run.filters.filter((plugin) => rows.some((row) => row.eliminated[plugin]));
  const idle = run.filters.filter((plugin) => !active.includes(plugin));
  const sampled = rows.some((row) => row.feasible > 0 && Math.round(examined(row)) < run.summary.nodes);
  const columns: Column<WorkloadRow>[] = [
    {
      id: "workload",
      label: t("run.eliminations.workload"),
      width: 290,
      cell: (row) => <WorkloadLink runId={run.id} workload={row.workload} />,
    },
    {
      id: "pods",
      label: t("run.eliminations.pods"),
      width: run.summary.pods < 1000 ? 110 : 170,
      cell: (row) => <Outcomes row={row} />,
    },
    ...active.map((plugin) => ({
      id: plugin,
      label: <PluginLabel plugin={plugin} wrap />,
      cell: (row: WorkloadRow) => <Share nodes={row.eliminated[plugin] ?? 0} color={pluginColor(plugin)} />,
    })),
    {
      id: "feasible",
      label: t("run.eliminations.feasible"),
      width: 70,
      numeric: true,
      cell: (row) => examined(row) > 0 && <b>{formatRounded(row.feasible)}</b>,
    },
  ];
  return (
    <>
      <div style={{ minWidth: 530 + 100 * active.length }}>
        <DataTable label={t("run.eliminations.title")} columns={columns} rows={rows} />
      </div>
      {sampled && <PanelNote>{t("run.eliminations.sampled")}</PanelNote>}
      {idle.length > 0 && <PanelNote>{t("run.eliminations.idle", { plugins: formatList(idle) })}</PanelNote>}
    </>
  );
}

function Share({ nodes, color }: { nodes: number; color: string }) {
  const percent = (100 * nodes) / useRun().summary.nodes;
  if (nodes === 0) return null;
  return (
    <span className={classes.share}>
      <i style={{ width: `${percent}%`, background: color }} />
      <span>{formatRounded(nodes)}</span>
    </span>
  );
}

function Outcomes({ row }: { row: WorkloadRow }) {
  const { t } = useTranslation();
  return (
    <span className="row">
      {OUTCOMES.filter((outcome) => row.outcomes[outcome]).map((outcome) => {
        const count = formatNumber(row.outcomes[outcome] ?? 0);
        const label = `${t(`outcome.${outcome}.name`)}: ${count}`;
        return (
          <span key={outcome} role="img" aria-label={label} title={label} className={classes.count}>
            <Icon name={OUTCOME_LOOKS[outcome].icon} color={OUTCOME_LOOKS[outcome].color} />
            {count}
          </span>
        );
      })}
    </span>
  );
}
