import { useTranslation } from "react-i18next";

import type { HeatmapNode } from "../api/schema";
import { formatList } from "../lib/format";
import { Meter, Tag } from "../ui/Labels";
import { describeShare, describeUsage } from "./describe";
import classes from "./Heatmap.module.css";
import { shareOf, stateOf, type Usage } from "./scale";

export function UsageMeter({ usage, resource }: { usage: Usage; resource: string }) {
  return (
    <div className={classes.usage}>
      <span>{describeUsage(resource, usage)}</span> <b className="number">{describeShare(usage)}</b>
      <Meter share={shareOf(usage)} color="var(--muted)" />
    </div>
  );
}

export function NodeFigures({ node, resource }: { node: HeatmapNode; resource: string }) {
  const { t } = useTranslation();
  const pods: string[] = [t("common.pods", { count: node.pods })];
  if (node.placed > 0) pods.push(t("heatmap.placedCount", { count: node.placed }));
  return (
    <>
      <UsageMeter usage={node} resource={resource} />
      <div className={classes.remarks}>
        <span className="muted">{formatList(pods)}</span>
        {stateOf(node) === "overcommitted" && <Tag color="var(--bad)">{t("heatmap.overcommitted")}</Tag>}
        {node.cordoned && <Tag color="var(--warn)">{t("heatmap.cordoned")}</Tag>}
      </div>
    </>
  );
}
