import { t } from "i18next";

import type { KnobChange, Search } from "../api/schema";
import { metricLabel } from "../proposals/metrics";

export function goalText({ metric, direction }: Pick<Search, "metric" | "direction">): string {
  return t(`tune.goals.${direction}`, { metric: metricLabel(metric) });
}

export function knobName({ kind, name }: KnobChange): string {
  return kind === "weight" ? name : t(`tune.knobs.${kind}`, { name });
}

export function knobValue(value: KnobChange["value"]): string {
  return value === 0 ? t("tune.off") : String(value);
}

export function changesText(changes: KnobChange[]): string {
  const parts = changes.map((each) =>
    each.kind === "strategy" ? each.value : `${each.name} ${knobValue(each.value)}`,
  );
  return parts.join(", ") || t("tune.noChange");
}
