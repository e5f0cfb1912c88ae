import i18next, { t } from "i18next";

import { formatBytes, formatNumber } from "../lib/format";

/** In the server's order, each with its unit. */
const UNITS = {
  unschedulable: "number",
  preempted: "number",
  nodes_used: "number",
  cpu_stddev: "share",
  memory_stddev: "share",
  zone_skew: "number",
  colocated: "number",
  preferences_met: "share",
  image_bytes: "bytes",
  gpus_allocated: "number",
  gpus_stranded: "number",
  cost: "price",
} as const;

export type MetricName = keyof typeof UNITS;
export const METRIC_NAMES = Object.keys(UNITS) as MetricName[];

export function isMetric(name: string): name is MetricName {
  return Object.hasOwn(UNITS, name);
}

export function metricLabel(name: string): string {
  return isMetric(name) ? t(`metrics.${name}.name`) : name;
}

export function unitOf(name: string) {
  return isMetric(name) ? UNITS[name] : "number";
}

/** A small amount keeps two digits, so that only nothing reads as 0. */
function formatDecimal(value: number, decimals: number): string {
  if (Math.abs(value) >= 1) return formatNumber(value, decimals);
  return value.toLocaleString(i18next.language, { maximumSignificantDigits: 2 });
}

export function formatMetric(name: string, value: number): string {
  const unit = unitOf(name);
  if (unit === "bytes") return formatBytes(value);
  // Prices by the hour differ in fractions of a cent.
  if (unit === "price" && Math.abs(value) >= 0.01) return formatNumber(value, Math.abs(value) < 1000 ? 4 : 2);
  return unit === "share" ? `${formatDecimal(100 * value, 1)}%` : formatDecimal(value, 2);
}

/** The size of a difference. Between two shares it is in percentage points. */
export function formatGap(name: string, gap: number): string {
  const size = Math.abs(gap);
  if (unitOf(name) !== "share") return formatMetric(name, size);
  return t("heatmap.difference.points", { points: formatDecimal(100 * size, 1) });
}

export function formatDifference(name: string, difference: number): string {
  return difference === 0 ? "0" : (difference > 0 ? "+" : "−") + formatGap(name, difference);
}
