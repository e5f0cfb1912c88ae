import { ActionIcon } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";

import type { MetricChange } from "../api/schema";
import { Icon } from "../ui/Icon";
import { Tag } from "../ui/Labels";
import { PanelNote } from "../ui/Panel";
import { formatDifference, formatGap, formatMetric, isMetric, metricLabel } from "./metrics";
import classes from "./Metrics.module.css";
import { NoiseKey, NoisePlot } from "./NoisePlot";
import { useRevealed } from "./useRevealed";

export const CHANGE_COLORS = {
  better: "var(--good)",
  worse: "var(--bad)",
  noise: "var(--muted)",
  none: "var(--muted)",
};

interface MetricsTableProps {
  metrics: Record<string, MetricChange>;
  /** A metric to point out. */
  marked?: string;
  /** The page does not scroll to the marked one. */
  withoutScroll?: boolean;
  /** What can be done with a metric, at the end of its row. */
  action?: (metric: string) => ReactNode;
}

/** Fills a Panel. */
export function MetricsTable({ metrics, marked, withoutScroll, action }: MetricsTableProps) {
  const { t } = useTranslation();
  return (
    <>
      <table aria-label={t("proposals.metrics.title")} className={classes.table}>
        <thead>
          <tr>
            <th scope="col">{t("proposals.metrics.metric")}</th>
            {(["actual", "base", "proposed", "change"] as const).map((column) => (
              <th key={column} scope="col" className="number">
                {t(`proposals.metrics.${column}`)}
              </th>
            ))}
            <th scope="col" colSpan={2} className={classes.plot}>
              {t("proposals.metrics.againstNoise")}
            </th>
            <th scope="col" colSpan={2}>
              {t("proposals.metrics.judgement")}
            </th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(metrics).map(([name, metric]) => (
            <Row
              key={name}
              name={name}
              metric={metric}
              isMarked={name === marked}
              scrolls={!withoutScroll}
              action={action?.(name)}
            />
          ))}
        </tbody>
      </table>
      <PanelNote>
        <NoiseKey />
      </PanelNote>
    </>
  );
}

function Row(props: { name: string; metric: MetricChange; isMarked: boolean; scrolls: boolean; action: ReactNode }) {
  const { name, metric, isMarked, scrolls, action } = props;
  const { t } = useTranslation();
  const [defined, setDefined] = useState(false);
  const row = useRevealed<HTMLTableRowElement>(isMarked && scrolls);
  const { actual, base, proposed, noise, change } = metric;
  const color = CHANGE_COLORS[change];
  return (
    <>
      <tr ref={row} data-change={change} aria-current={isMarked || undefined}>
        <th scope="row">
          <span className="row">
            {metricLabel(name)}
            {isMetric(name) && (
              <ActionIcon
                size="xs"
                aria-label={t("proposals.metrics.define", { metric: metricLabel(name) })}
                aria-expanded={defined}
                title={t(`metrics.${name}.meaning`)}
                onClick={() => setDefined(!defined)}
              >
                <Icon name="info" size={12} />
              </ActionIcon>
            )}
          </span>
        </th>
        <td className="number muted">{formatMetric(name, actual)}</td>
        <td className="number">{formatMetric(name, base)}</td>
        <td className={`number ${classes.strong}`}>{formatMetric(name, proposed)}</td>
        <td className={`number ${classes.strong}`} style={{ color }}>
          {change === "none" ? "0" : formatDifference(name, proposed - base)}
        </td>
        <td className={classes.plot}>
          <NoisePlot name={name} metric={metric} color={color} />
        </td>
        <td className={classes.noise}>
          {metric.base_by_seed.length < 2 ? t("proposals.metrics.unknown") : noise > 0 && `±${formatGap(name, noise)}`}
        </td>
        <td>
          {change === "better" || change === "worse" ? (
            <Tag color={color}>{t(`proposals.changes.${change}`)}</Tag>
          ) : (
            <span className={classes.noise}>{t(`proposals.changes.${change}`)}</span>
          )}
        </td>
        <td className={classes.action}>{action}</td>
      </tr>
      {defined && isMetric(name) && (
        <tr className={classes.definition}>
          <td colSpan={9}>
            <code className="mono">{name}</code> {t(`metrics.${name}.meaning`)}
          </td>
        </tr>
      )}
    </>
  );
}
