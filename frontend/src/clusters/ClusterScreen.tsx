import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, useParams } from "react-router";

import type { Cluster, Snapshot } from "../api/schema";
import { useCanWrite } from "../api/session";
import { snapshotsQuery } from "../api/snapshots";
import { paths } from "../lib/paths";
import { useTitle } from "../lib/useTitle";
import { ConfigLink } from "../proposals/ConfigLink";
import { FindWeights } from "../proposals/FindWeights";
import classes from "../proposals/Proposal.module.css";
import { ProposalList } from "../proposals/ProposalList";
import { JobStatus } from "../snapshots/JobStatus";
import { Ago } from "../ui/Ago";
import { type Column, DataTable } from "../ui/DataTable";
import { Heading } from "../ui/Heading";
import { Facts } from "../ui/Labels";
import { Paged, usePaging } from "../ui/Paged";
import { Panel } from "../ui/Panel";
import { Empty, Loaded } from "../ui/States";
import { History } from "./History";
import { clusterQuery } from "./queries";
import { Terms } from "./Terms";

const SNAPSHOTS_SHOWN = 8;

export function ClusterScreen() {
  const { t } = useTranslation();
  const query = useQuery(clusterQuery(useParams().clusterId!));
  useTitle(query.data?.name);
  return (
    <Loaded query={query} wayOut={<Link to={paths.clusters()}>{t("clusters.toList")}</Link>}>
      {(cluster) => <Page cluster={cluster} />}
    </Loaded>
  );
}

function Page({ cluster }: { cluster: Cluster }) {
  const { t } = useTranslation();
  const { id, config } = cluster;
  const newest = useQuery(snapshotsQuery({ cluster: id, page: 1, page_size: SNAPSHOTS_SHOWN })).data?.results;
  const snapshot = newest?.find(({ status }) => status === "succeeded")?.id;
  const actions = useCanWrite() && snapshot && (
    <>
      <FindWeights snapshot={snapshot} />
      <Button component={Link} variant="filled" to={paths.editor({ ...(config && { from: config }), snapshot })}>
        {t("clusters.propose")}
      </Button>
    </>
  );
  return (
    <div className="stack">
      <Heading title={cluster.name} actions={actions}>
        <Facts facts={[[t("clusters.current"), <ConfigLink key="" id={config} name={cluster.config_name} />]]} />
      </Heading>
      <div className={classes.columns}>
        <div className="stack">
          <Panel title={t("proposals.title")}>
            <ProposalList filters={{ cluster: id }} pageSize={5} empty={<Empty title={t("proposals.list.none")} />} />
          </Panel>
          <History cluster={cluster} snapshot={snapshot} />
        </div>
        <div className="stack">
          <Terms cluster={cluster} />
          <Snapshots cluster={id} />
        </div>
      </div>
    </div>
  );
}

function Snapshots({ cluster }: { cluster: string }) {
  const { t } = useTranslation();
  const paging = usePaging("snapshots", SNAPSHOTS_SHOWN);
  const query = useQuery(snapshotsQuery({ cluster, ...paging.query }));
  const columns: Column<Snapshot>[] = [
    {
      id: "name",
      label: t("snapshots.columns.name"),
      cell: ({ id, name }) => <Link to={paths.snapshot(id)}>{name}</Link>,
    },
    {
      id: "created",
      label: t("snapshots.columns.created"),
      numeric: true,
      width: 140,
      cell: (row) => (row.status === "succeeded" ? <Ago time={row.created_at} /> : <JobStatus job={row} />),
    },
  ];
  const upload = useCanWrite() && (
    <Button component={Link} to={`/?cluster=${cluster}`}>
      {t("clusters.upload")}
    </Button>
  );
  return (
    <Panel title={t("snapshots.title")} controls={upload}>
      <Paged
        paging={paging}
        query={query}
        empty={<Empty title={t("snapshots.empty")} hint={t("clusters.noSnapshotsHint")} />}
      >
        {(rows) => <DataTable label={t("snapshots.title")} columns={columns} rows={rows} />}
      </Paged>
    </Panel>
  );
}
