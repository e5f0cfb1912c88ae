import { t } from "i18next";

import { formatAmount, formatNumber, formatPercent } from "../../lib/format";
import type { Column } from "../coloring";

/** Infinite where pods request something that there is none of. */
export function shareOf(amount: number, allocatable: number): number {
  return amount === 0 ? 0 : amount / allocatable;
}

export function describeShare(amount: number, allocatable: number): string {
  return allocatable > 0 ? formatPercent(amount / allocatable) : "–";
}

/** `3.5 of 4 cores`. */
export function describeAmounts(resource: string, amount: number, allocatable: number): string {
  return t("heatmap.amounts", {
    amount: resource === "cpu" ? formatNumber(amount, amount < 100 ? 3 : 0) : formatAmount(resource, amount),
    allocatable: formatAmount(resource, allocatable),
  });
}

export function amountColumn(label: string, resource: string, value: Column["value"]): Column {
  const inBytes = formatAmount(resource, 1) !== formatNumber(1);
  const unit = resource === "cpu" ? t("heatmap.units.cores") : inBytes ? t("heatmap.units.bytes") : undefined;
  return { label, unit, value, format: (amount) => formatAmount(resource, amount) };
}

export function shareColumn(label: string, share: (nodes: number[]) => number | null): Column {
  return {
    label,
    unit: "%",
    value: (nodes) => {
      const found = share(nodes);
      return found === null || !Number.isFinite(found) ? null : found * 100;
    },
    format: (percent) => formatPercent(percent / 100),
  };
}
