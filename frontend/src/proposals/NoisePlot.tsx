import { useTranslation } from "react-i18next";

import type { MetricChange } from "../api/schema";
import { formatList } from "../lib/format";
import { formatMetric } from "./metrics";
import classes from "./Metrics.module.css";

/** The base's mean is the middle, and each row has a scale of its own. */
export function NoisePlot({ name, metric, color }: { name: string; metric: MetricChange; color: string }) {
  const { t } = useTranslation();
  const { base, proposed, noise, base_by_seed: before, proposed_by_seed: after } = metric;
  const reach = Math.max(noise, ...[proposed, ...before, ...after].map((value) => Math.abs(value - base)));
  const x = (value: number) => (reach > 1e-9 ? 50 + (46 * (value - base)) / reach : 50);
  const span = (a: number, b: number) => ({ x: `${Math.min(x(a), x(b))}%`, width: `${Math.abs(x(a) - x(b))}%` });
  const listed = (values: number[]) => formatList(values.map((value) => formatMetric(name, value)));
  const label = t("proposals.metrics.bySeed", { base: listed(before), proposed: listed(after) });
  return (
    <svg role="img" aria-label={label} width="100%" height={22} style={{ color }}>
      <title>{label}</title>
      <line x1="0" x2="100%" y1={11} y2={11} stroke="var(--line)" />
      <rect {...span(base - noise, base + noise)} y={1} height={20} rx={3} className={classes.band} />
      <line x1="50%" x2="50%" y1={1} y2={21} stroke="var(--faint)" />
      {metric.change !== "none" && (
        <>
          <rect {...span(base, proposed)} y={12} height={6} rx={1} fill="currentColor" opacity={0.3} />
          {before.map((value, seed) => (
            <circle key={seed} cx={`${x(value)}%`} cy={6} r={2.5} fill="var(--surface)" stroke="var(--muted)" />
          ))}
          {after.map((value, seed) => (
            <circle key={seed} cx={`${x(value)}%`} cy={15} r={3} fill="currentColor" opacity={0.85} />
          ))}
        </>
      )}
    </svg>
  );
}

export function NoiseKey() {
  const { t } = useTranslation();
  return (
    <span className={classes.key}>
      {(["base", "proposed", "band"] as const).map((mark) => (
        <span key={mark}>
          <i data-mark={mark} />
          {t(`proposals.metrics.key.${mark}`)}
        </span>
      ))}
    </span>
  );
}
