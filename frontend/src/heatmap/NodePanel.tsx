import { ActionIcon } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import { decisionsQuery, runningQuery } from "../api/runs";
import type { HeatmapNode } from "../api/schema";
import { formatNumber } from "../lib/format";
import { paths } from "../lib/paths";
import { useView } from "../lib/useView";
import { useRun } from "../run/useRun";
import { Icon } from "../ui/Icon";
import { PodLink, Tag } from "../ui/Labels";
import { Panel, PanelBody } from "../ui/Panel";
import { Loaded } from "../ui/States";
import classes from "./Heatmap.module.css";
import { NodeFigures } from "./NodeFigures";

const PODS_LISTED = 50;

interface NodePanelProps {
  name?: string;
  nodes: HeatmapNode[];
  resource: string;
}

export function NodePanel({ name, nodes, resource }: NodePanelProps) {
  const { t } = useTranslation();
  const view = useView();
  const node = nodes.find((candidate) => candidate.name === name);
  if (!node) return <p className={classes.pick}>{t(name ? "heatmap.unknownNode" : "heatmap.pick")}</p>;
  const close = (
    <ActionIcon aria-label={t("common.close")} onClick={() => view.set({ node: undefined })}>
      <Icon name="cross" />
    </ActionIcon>
  );
  return (
    <Panel title={<span className="mono">{node.name}</span>} controls={close}>
      <PanelBody>
        <NodeFigures node={node} resource={resource} />
        <NodePods node={node.name} />
      </PanelBody>
    </Panel>
  );
}

function NodePods({ node }: { node: string }) {
  const { t } = useTranslation();
  const { id } = useRun();
  const filter = { node, page_size: PODS_LISTED };
  const placed = useQuery(decisionsQuery(id, filter));
  const running = useQuery(runningQuery(id, filter));
  const preemptions = useQuery(decisionsQuery(id, { node, outcome: "preempting", page_size: 1000 }));
  const evicted = preemptions.data?.results.flatMap(({ victims }) => victims ?? []) ?? [];
  return (
    <>
      <Loaded query={placed}>
        {(page) => (
          <Pods
            title={t("heatmap.placedHere")}
            page={page}
            evicted={evicted}
            all={paths.run(id, { node, list: "decisions" })}
          />
        )}
      </Loaded>
      <Loaded query={running}>
        {(page) => (
          <Pods
            title={t("outcome.bound.name")}
            page={page}
            evicted={evicted}
            all={paths.run(id, { node, list: "running" })}
          />
        )}
      </Loaded>
    </>
  );
}

interface PodsProps {
  title: string;
  page: { count: number; results: { pod: string }[] };
  evicted: string[];
  /** The address of the whole list. */
  all: string;
}

function Pods({ title, page: { count, results }, evicted, all }: PodsProps) {
  const { t } = useTranslation();
  const { id } = useRun();
  if (count === 0) return null;
  return (
    <div className={classes.pods}>
      <h3 className="eyebrow">
        {title} · {formatNumber(count)}
      </h3>
      <ul aria-label={title}>
        {results.map(({ pod }, index) => (
          <li key={index} className="clip">
            {evicted.includes(pod) && <Tag color="var(--violet)">{t("heatmap.evicted")}</Tag>}{" "}
            <PodLink runId={id} pod={pod} />
          </li>
        ))}
      </ul>
      {count > results.length && <Link to={all}>{t("common.showAll", { count })}</Link>}
    </div>
  );
}
