import { ActionIcon } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";

import { nodeQuery } from "../api/heatmaps";
import type { HeatmapNodeDetail, PodStay } from "../api/schema";
import { formatAmount, formatList, formatNumber, resourceName } from "../lib/format";
import { useView } from "../lib/useView";
import { useRun } from "../run/useRun";
import { Icon } from "../ui/Icon";
import { Meter, PodLink } from "../ui/Labels";
import { Panel, PanelBody } from "../ui/Panel";
import { Loaded } from "../ui/States";
import { describeAmounts, shareOf } from "./colorings/amounts";
import { NodeFigures } from "./Figures";
import type { Scene } from "./paint";
import { sum } from "./series";
import classes from "./Side.module.css";

const LISTED = 12;

interface NodePanelProps {
  name: string;
  scene: Scene;
  step: number;
  /** It is one of the run's own nodes. */
  known: boolean;
  /** Whether the colouring says something that the node's requests do not. */
  withFigures: boolean;
}

export function NodePanel({ name, scene, step, known, withFigures }: NodePanelProps) {
  const { t } = useTranslation();
  const view = useView();
  const query = useQuery({ ...nodeQuery(useRun().id, name), enabled: known });
  const node = scene.site.names.indexOf(name);
  const close = (
    <ActionIcon aria-label={t("common.close")} onClick={() => view.set({ node: undefined })}>
      <Icon name="cross" />
    </ActionIcon>
  );
  return (
    <Panel title={<span className="mono">{name}</span>} controls={close}>
      <PanelBody>
        {withFigures && node >= 0 && <NodeFigures node={node} scene={scene} whole />}
        {known ? (
          <Loaded query={query}>{(detail) => <Detail detail={detail} step={step} />}</Loaded>
        ) : (
          <p className="muted">{t("heatmap.node.unknown")}</p>
        )}
      </PanelBody>
    </Panel>
  );
}

function Detail({ detail, step }: { detail: HeatmapNodeDetail; step: number }) {
  const { t } = useTranslation();
  const { id } = useRun();
  const hasLeft = (stay: PodStay) => stay.until !== null && stay.until <= step;
  const present = detail.pods.filter((stay) => stay.since <= step && !hasLeft(stay));
  const pods = (stays: PodStay[]) =>
    stays.map(({ pod, requests }) => {
      const amounts = Object.entries(requests).map(
        ([name, each]) => `${resourceName(name)} ${formatAmount(name, each)}`,
      );
      return (
        <li key={pod} className="clip" title={formatList(amounts)}>
          <PodLink runId={id} pod={pod} />
        </li>
      );
    });
  const texts = (lines: string[]) =>
    lines.map((line, index) => (
      <li key={index} className={`mono ${classes.wrapping}`}>
        {line}
      </li>
    ));
  const running = present.filter(({ since }) => since === 0).toSorted((a, b) => a.pod.localeCompare(b.pod));
  return (
    <>
      <div className={classes.list}>
        <h3 className="eyebrow">
          {step === 0 ? t("heatmap.node.atStart") : t("heatmap.node.atStep", { count: step })}
        </h3>
        <ul aria-label={t("heatmap.requests.amount")} className={classes.requests}>
          {Object.entries(detail.allocatable).map(([resource, allocatable]) => {
            const amount =
              resource === "pods" ? present.length : sum(present.map(({ requests }) => requests[resource] ?? 0));
            return (
              <li key={resource} className={classes.figures}>
                <span className="clip">{resourceName(resource)}</span>{" "}
                <span className="number">{describeAmounts(resource, amount, allocatable)}</span>
                <Meter share={shareOf(amount, allocatable)} color={amount > allocatable ? "var(--bad)" : undefined} />
              </li>
            );
          })}
        </ul>
      </div>
      <List title={t("heatmap.node.placed")} items={pods(present.filter(({ since }) => since > 0))} />
      <List title={t("heatmap.node.evicted")} items={pods(detail.pods.filter((s) => hasLeft(s) && s.evicted_by))} />
      <List title={t("outcome.bound.name")} items={pods(running)} />
      <List title={t("heatmap.node.taints")} items={texts(detail.taints)} />
      <List title={t("heatmap.node.labels")} items={texts(Object.entries(detail.labels).map((e) => e.join("=")))} />
    </>
  );
}

function List({ title, items }: { title: string; items: ReactNode[] }) {
  const { t } = useTranslation();
  const [all, showAll] = useState(false);
  if (items.length === 0) return null;
  return (
    <div className={classes.list}>
      <h3 className="eyebrow">
        {title} · {formatNumber(items.length)}
      </h3>
      <ul aria-label={title}>{all ? items : items.slice(0, LISTED)}</ul>
      {items.length > LISTED && (
        <button className={classes.more} onClick={() => showAll(!all)}>
          {all ? t("common.showFewer") : t("common.showAll", { count: items.length })}
        </button>
      )}
    </div>
  );
}
