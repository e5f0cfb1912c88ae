import { NativeSelect, SegmentedControl } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import { heatmapQuery } from "../api/heatmaps";
import type { Heatmap, HeatmapNode } from "../api/schema";
import { resourceName } from "../lib/format";
import { paths } from "../lib/paths";
import { useTitle } from "../lib/useTitle";
import { useView } from "../lib/useView";
import { useRun } from "../run/useRun";
import { Heading } from "../ui/Heading";
import { Loaded } from "../ui/States";
import classes from "./Heatmap.module.css";
import { Legend } from "./Legend";
import { NodeMap } from "./NodeMap";
import { NodePanel } from "./NodePanel";
import { shareOf, stateOf } from "./scale";

const ORDERS = ["fullest", "name"] as const;

export function HeatmapScreen() {
  const { t } = useTranslation();
  const run = useRun();
  const view = useView();
  const query = useQuery(heatmapQuery(run.id, { group_by: view.get("group_by"), resource: view.get("resource") }));
  useTitle(t("heatmap.title"), run.snapshot_name);
  return (
    <div className="stack">
      <Heading title={t("heatmap.title")} actions={query.data && <Controls heatmap={query.data} />}>
        <p className="muted">{t("heatmap.hint")}</p>
      </Heading>
      <Loaded query={query} wayOut={<Link to={paths.heatmap(run.id)}>{t("heatmap.reset")}</Link>}>
        {(heatmap) => <Body heatmap={heatmap} stale={query.isPlaceholderData} />}
      </Loaded>
    </div>
  );
}

function Controls({ heatmap }: { heatmap: Heatmap }) {
  const { t } = useTranslation();
  const view = useView();
  const groupBy = view.get("group_by") ?? heatmap.group_by;
  return (
    <>
      <NativeSelect
        label={t("heatmap.resource")}
        data={heatmap.resources.map((value) => ({ value, label: resourceName(value) }))}
        value={view.get("resource") ?? heatmap.resource}
        onChange={({ target }) => view.set({ resource: target.value })}
      />
      <NativeSelect
        label={t("heatmap.groupBy")}
        maw={300}
        data={[...new Set([...heatmap.labels, groupBy])]}
        value={groupBy}
        onChange={({ target }) => view.set({ group_by: target.value })}
      />
      <SegmentedControl
        aria-label={t("heatmap.order")}
        className={classes.order}
        data={ORDERS.map((value) => ({ value, label: t(`heatmap.orders.${value}`) }))}
        value={view.get("order") === "name" ? "name" : "fullest"}
        onChange={(order) => view.set({ order: order === "name" ? order : undefined })}
      />
    </>
  );
}

function Body({ heatmap, stale }: { heatmap: Heatmap; stale: boolean }) {
  const view = useView();
  const byName = view.get("order") === "name";
  const selected = view.get("node");
  const groups = useMemo(() => {
    const { compare } = new Intl.Collator("en", { numeric: true });
    const fullness = (node: HeatmapNode) => (stateOf(node) === "lacking" ? -1 : shareOf(node));
    const order = (a: HeatmapNode, b: HeatmapNode) => (!byName && fullness(b) - fullness(a)) || compare(a.name, b.name);
    return heatmap.groups.map((group) => ({ ...group, nodes: group.nodes.toSorted(order) }));
  }, [heatmap, byName]);
  const nodes = useMemo(() => groups.flatMap((group) => group.nodes), [groups]);
  return (
    <div aria-busy={stale} className={classes.columns}>
      <NodeMap
        groups={groups}
        nodes={nodes}
        resource={heatmap.resource}
        selected={selected}
        onSelect={(node) => view.set({ node })}
      />
      <div className={`stack ${classes.side}`}>
        <Legend nodes={nodes} resource={heatmap.resource} />
        <NodePanel key={selected} name={selected} nodes={nodes} resource={heatmap.resource} />
      </div>
    </div>
  );
}
