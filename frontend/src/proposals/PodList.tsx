import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";

import type { Counts, Move, WorkloadChange } from "../api/schema";
import { shortNodeName, splitWorkload } from "../lib/names";
import { useView } from "../lib/useView";
import { type Column, DataTable } from "../ui/DataTable";
import { FilterChip, PluginLabel, PodName } from "../ui/Labels";
import { Paged, usePaging } from "../ui/Paged";
import { Panel, PanelNote } from "../ui/Panel";
import { SearchBox } from "../ui/SearchBox";
import { Empty } from "../ui/States";
import classes from "./Pods.module.css";
import { movesQuery, type Pair, workloadChangesQuery } from "./queries";

export const ROWS = 10;
const MORE_AT_A_TIME = 100;

export const FATES = [
  { id: "newly_pending", color: "var(--bad)" },
  { id: "newly_preempted", color: "var(--bad)" },
  { id: "no_longer_pending", color: "var(--good)" },
] as const;

export function PodList({ pair, counts }: { pair: Pair; counts: Counts }) {
  const { t } = useTranslation();
  const view = useView();
  const paging = usePaging("moves", ROWS);
  const [search, workload] = [view.get("search"), view.get("workload")];
  const moves = useQuery({
    ...movesQuery(pair, { ...paging.query, search, workload }),
    placeholderData: keepPreviousData,
  });
  const change = useQuery({ ...workloadChangesQuery(pair, { workload }), enabled: Boolean(workload) }).data?.results[0];
  const node = (name: string) => (
    <span className="mono" title={name}>
      {shortNodeName(name, 13)}
    </span>
  );
  const columns: Column<Move>[] = [
    { id: "pod", label: t("proposals.pods.pod"), cell: ({ pod }) => <PodButton pod={pod} /> },
    { id: "from", label: t("proposals.pods.from"), width: 114, cell: (move) => node(move.from) },
    { id: "to", label: t("proposals.pods.to"), width: 114, cell: (move) => node(move.to) },
    {
      id: "why",
      label: t("proposals.pods.why"),
      width: "25%",
      cell: ({ plugin }) =>
        plugin ? (
          <span title={plugin}>
            <PluginLabel plugin={plugin} />
          </span>
        ) : (
          <span className="muted">{t("proposals.pods.followed")}</span>
        ),
    },
  ];
  const controls = (
    <>
      {workload && (
        <FilterChip
          name={t("proposals.workloads.workload")}
          value={splitWorkload(workload).name}
          onRemove={() => view.set({ workload: "", moves: "" })}
        />
      )}
      <SearchBox
        main
        width={190}
        label={t("proposals.pods.search")}
        value={search}
        onChange={(text) => view.set({ search: text, moves: "" })}
      />
    </>
  );
  const hasFates = FATES.some(({ id }) => counts[id] > 0);
  return (
    <Panel
      title={t("proposals.pods.title")}
      hint={!workload && t("proposals.pods.moved", { count: counts.moved })}
      controls={controls}
    >
      {change && FATES.map((fate) => <Fate key={fate.id + workload} {...fate} change={change} search={search} />)}
      <Paged
        paging={paging}
        query={moves}
        empty={<Empty title={t(search ? "proposals.noMatch" : "proposals.pods.noMoves")} />}
      >
        {(rows) => <DataTable label={t("proposals.pods.moves")} columns={columns} rows={rows} />}
      </Paged>
      <PanelNote>{t(hasFates && !workload ? "proposals.pods.chooseWorkload" : "proposals.pods.swaps")}</PanelNote>
    </Panel>
  );
}

function Fate({
  id,
  color,
  change,
  search = "",
}: (typeof FATES)[number] & { change: WorkloadChange; search?: string }) {
  const { t } = useTranslation();
  const [most, setMost] = useState(ROWS);
  const pods = change[id].filter((pod) => pod.includes(search.toLowerCase()));
  if (pods.length === 0) return null;
  return (
    <div className={classes.fate}>
      <h3 style={{ color }}>{t(`proposals.fates.${id}.title`, { count: pods.length })}</h3>
      {pods.slice(0, most).map((pod) => (
        <PodButton key={pod} pod={pod} />
      ))}
      {pods.length > most && (
        <button className="muted" onClick={() => setMost(most + MORE_AT_A_TIME)}>
          {t("common.showMore", { count: Math.min(pods.length - most, MORE_AT_A_TIME) })}
        </button>
      )}
    </div>
  );
}

function PodButton({ pod }: { pod: string }) {
  const view = useView();
  const isChosen = view.get("pod") === pod;
  return (
    <button className={classes.pick} aria-pressed={isChosen} onClick={() => view.set({ pod: isChosen ? "" : pod })}>
      <PodName pod={pod} />
    </button>
  );
}
