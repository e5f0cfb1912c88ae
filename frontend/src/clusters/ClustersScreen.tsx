import { Button, TextInput } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useNavigate } from "react-router";

import { api, unwrap } from "../api/client";
import type { Cluster } from "../api/schema";
import { useCanWrite } from "../api/session";
import { formatList, formatNumber } from "../lib/format";
import { paths } from "../lib/paths";
import { useTitle } from "../lib/useTitle";
import { configLabel } from "../proposals/ConfigLink";
import { ConfigPicker, useConfigChoice } from "../snapshots/ConfigPicker";
import { type Column, DataTable } from "../ui/DataTable";
import { FormDialog } from "../ui/FormDialog";
import { Heading } from "../ui/Heading";
import { Icon } from "../ui/Icon";
import { Paged, usePaging } from "../ui/Paged";
import { Panel } from "../ui/Panel";
import { Empty } from "../ui/States";
import { clustersQuery } from "./queries";

export function ClustersScreen() {
  const { t } = useTranslation();
  const paging = usePaging("page", 25);
  const query = useQuery(clustersQuery(paging.query));
  const [creating, setCreating] = useState(false);
  useTitle(t("clusters.title"));
  const create = useCanWrite() && (
    <Button variant="filled" leftSection={<Icon name="plus" />} onClick={() => setCreating(true)}>
      {t("clusters.new")}
    </Button>
  );
  const columns: Column<Cluster>[] = [
    { id: "name", label: t("config.name"), cell: ({ id, name }) => <Link to={paths.cluster(id)}>{name}</Link> },
    { id: "config", label: t("clusters.current"), cell: (row) => configLabel(row.config, row.config_name) },
    {
      id: "requirements",
      label: t("proposals.requirements.title"),
      cell: (row) => <span className="mono">{formatList(row.requirements)}</span>,
    },
    {
      id: "approvals",
      label: t("clusters.terms.approvals"),
      numeric: true,
      width: 150,
      cell: (row) => formatNumber(row.approvals_needed),
    },
  ];
  return (
    <div className="stack">
      <Heading title={t("clusters.title")} actions={create}>
        <p className="muted">{t("clusters.lead")}</p>
      </Heading>
      <Panel title={t("clusters.all")}>
        <Paged paging={paging} query={query} empty={<Empty title={t("clusters.none")} hint={t("clusters.noneHint")} />}>
          {(rows) => <DataTable label={t("clusters.title")} columns={columns} rows={rows} />}
        </Paged>
      </Panel>
      {creating && <NewCluster onClose={() => setCreating(false)} />}
    </div>
  );
}

function NewCluster({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const queryClient = useQueryClient();
  const [name, setName] = useState("");
  const config = useConfigChoice();
  async function create() {
    const { id } = await unwrap(api.POST("/api/v1/clusters/", { body: { name, config: await config.store() } }));
    void queryClient.invalidateQueries({ queryKey: ["clusters"] });
    await navigate(paths.cluster(id));
  }
  return (
    <FormDialog title={t("clusters.new")} submit={t("clusters.create")} action={create} onClose={onClose}>
      <TextInput
        required
        withAsterisk={false}
        label={t("clusters.name")}
        maxLength={200}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <ConfigPicker withoutEditor choice={config} label={t("clusters.current")} automatic={t("config.defaults")} />
    </FormDialog>
  );
}
