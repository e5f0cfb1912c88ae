import { t } from "i18next";

import type { DraftProfile } from "../api/schema";
import { formatList } from "../lib/format";

export const MAX_TITLE_LENGTH = 200;

export interface WeightChange {
  plugin: string;
  from: number;
  to: number;
}

export function titleOfWeights(changes: WeightChange[]): string {
  const [only, ...others] = changes;
  if (!only) return "";
  if (others.length > 0) {
    const weights = formatList(changes.map(({ plugin, from, to }) => `${plugin} ${from} → ${to}`));
    return t("proposals.titles.several", { weights }).slice(0, MAX_TITLE_LENGTH);
  }
  return t(`proposals.titles.${only.to === 0 ? "off" : only.to > only.from ? "raise" : "lower"}`, { ...only });
}

/** Empty if the edit changed neither a strategy nor a weight. */
export function titleOfEdit(before: DraftProfile[], after: DraftProfile[]): string {
  for (const profile of after) {
    const old = before.find(({ name }) => name === profile.name);
    if (!old) return t("proposals.titles.profile", { profile: profile.name });
    if (old.strategy !== profile.strategy) return t("proposals.titles.strategy", { strategy: profile.strategy });
    const changes = profile.weights
      .map(({ plugin, weight }) => ({
        plugin,
        from: old.weights.find((each) => each.plugin === plugin)?.weight ?? 0,
        to: weight,
      }))
      .filter(({ from, to }) => from !== to);
    if (changes.length > 0) return titleOfWeights(changes);
  }
  return "";
}
