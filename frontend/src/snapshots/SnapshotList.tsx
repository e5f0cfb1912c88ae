import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import type { Snapshot } from "../api/schema";
import { snapshotsQuery } from "../api/snapshots";
import { formatNumber, formatTime } from "../lib/format";
import { paths } from "../lib/paths";
import { type Column, DataTable } from "../ui/DataTable";
import { Tag } from "../ui/Labels";
import { Paged, usePaging } from "../ui/Paged";
import { Panel } from "../ui/Panel";
import { Empty } from "../ui/States";
import { JobStatus } from "./JobStatus";

export function SnapshotList() {
  const { t } = useTranslation();
  const paging = usePaging("page", 20);
  const query = useQuery(snapshotsQuery(paging.query));

  const count = (
    id: "nodes" | "running" | "pending" | "gpus" | "warnings",
    value: (row: Snapshot) => number | undefined,
  ) => ({
    id,
    label: t(`snapshots.columns.${id}`),
    numeric: true,
    width: 104,
    cell: (row: Snapshot) => row.inventory && formatNumber(value(row) ?? 0),
  });
  const columns: Column<Snapshot>[] = [
    {
      id: "name",
      label: t("snapshots.columns.name"),
      cell: (row) => (
        <>
          <Link to={paths.snapshot(row.id)}>{row.name}</Link> {row.cluster_name && <Tag>{row.cluster_name}</Tag>}
        </>
      ),
    },
    count("nodes", (row) => row.inventory?.nodes),
    count("running", (row) => row.inventory?.running_pods),
    count("pending", (row) => row.inventory?.pending_pods),
    count("gpus", (row) => row.inventory?.gpus),
    count("warnings", (row) => row.warnings.length),
    {
      id: "created",
      label: t("snapshots.columns.created"),
      numeric: true,
      width: 200,
      cell: (row) => <span className="muted">{formatTime(row.created_at)}</span>,
    },
    {
      id: "latest",
      label: t("snapshots.columns.latest"),
      numeric: true,
      width: 140,
      cell: (row) => <Latest snapshot={row} />,
    },
  ];
  return (
    <Panel title={t("snapshots.title")}>
      <Paged
        paging={paging}
        query={query}
        empty={<Empty title={t("snapshots.empty")} hint={t("snapshots.emptyHint")} />}
      >
        {(rows) => <DataTable label={t("snapshots.title")} columns={columns} rows={rows} />}
      </Paged>
    </Panel>
  );
}

function Latest({ snapshot }: { snapshot: Snapshot }) {
  const { t } = useTranslation();
  if (snapshot.status !== "succeeded") return <JobStatus job={snapshot} />;
  if (!snapshot.latest_run) return <span className="muted">{t("snapshots.noRuns")}</span>;
  return <Link to={paths.run(snapshot.latest_run)}>{t("snapshots.openRun")}</Link>;
}
