import { t } from "i18next";

import { formatAmount, formatList } from "../lib/format";

export function formatRequests(requests: Record<string, number>): string {
  const amounts = Object.entries(requests)
    .toSorted(([a], [b]) => a.localeCompare(b))
    .map(([resource, amount]) =>
      resource === "cpu" ? formatAmount(resource, amount) : `${formatAmount(resource, amount)} ${resource}`,
    );
  return formatList(amounts) || t("pod.facts.noRequests");
}
