import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import { api, unwrap } from "../api/client";
import type { Snapshot } from "../api/schema";
import { useCanWrite } from "../api/session";
import { snapshotQuery } from "../api/snapshots";
import { paths } from "../lib/paths";
import { FormDialog } from "../ui/FormDialog";
import { ClusterSelect } from "./ClusterSelect";
import { clustersQuery } from "./queries";

/** The cluster that a snapshot is of, and a way to change that. */
export function SnapshotCluster({ snapshot: { id, cluster, cluster_name } }: { snapshot: Snapshot }) {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const [chosen, choose] = useState<string>();
  const hasClusters = Boolean(useQuery(clustersQuery()).data?.count);
  async function file() {
    const body = { cluster: chosen || null };
    const filed = await unwrap(api.PATCH("/api/v1/snapshots/{id}/", { params: { path: { id } }, body }));
    queryClient.setQueryData(snapshotQuery(id).queryKey, filed);
    await queryClient.invalidateQueries({ queryKey: ["snapshot", id] });
  }
  return (
    <>
      {cluster ? <Link to={paths.cluster(cluster)}>{cluster_name}</Link> : t("clusters.terms.none")}{" "}
      {useCanWrite() && hasClusters && (
        <button className="muted" style={{ textDecoration: "underline dotted" }} onClick={() => choose(cluster ?? "")}>
          {t("clusters.file.button")}
        </button>
      )}
      {chosen !== undefined && (
        <FormDialog
          title={t("clusters.file.title")}
          submit={t("editor.save")}
          action={file}
          onClose={() => choose(undefined)}
        >
          <p className="muted">{t("clusters.file.hint")}</p>
          <ClusterSelect
            label={t("proposals.facts.cluster")}
            none={t("clusters.terms.none")}
            value={chosen}
            onChange={choose}
          />
        </FormDialog>
      )}
    </>
  );
}
