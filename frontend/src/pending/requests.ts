import { t } from "i18next";

import { formatAmount, formatList } from "../lib/format";

export function formatRequests(requests: Record<string, number>): string {
  const amounts = Object.entries(requests)
    .toSorted(([a], [b]) => a.localeCompare(b))
    .map(([resource, amount]) => {
      const shown = formatAmount(resource, amount);
      if (resource === "cpu") return shown;
      return resource === "memory" ? t("pod.facts.memory", { amount: shown }) : `${shown} ${resource}`;
    });
  return formatList(amounts) || t("pod.facts.noRequests");
}
