import { t } from "i18next";

import { formatAmount, formatNumber, formatPercent, resourceName } from "../lib/format";
import { shareOf, stateOf, type Usage } from "./scale";

export function describeShare(usage: Usage): string {
  return usage.allocatable > 0 ? formatPercent(shareOf(usage)) : "–";
}

/** `3.5 of 4 cores`. */
export function describeUsage(resource: string, usage: Usage): string {
  if (stateOf(usage) === "lacking") return t("heatmap.lacks", { resource: resourceName(resource) });
  const { requested, allocatable } = usage;
  return t("heatmap.usage", {
    requested:
      resource === "cpu" ? formatNumber(requested, requested < 100 ? 3 : 0) : formatAmount(resource, requested),
    allocatable: formatAmount(resource, allocatable),
  });
}
