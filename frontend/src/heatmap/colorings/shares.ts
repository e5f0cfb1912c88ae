import { t } from "i18next";

import type { HeatmapRequests, HeatmapUsage } from "../../api/schema";
import { formatPercent, resourceName } from "../../lib/format";
import type { Coloring, Frame, Look, Setting } from "../coloring";
import { DARK_INK, type Palette, scaleOf, shade } from "../scale";
import { sumOver, valuesAt } from "../series";
import { amountColumn, describeAmounts, describeShare, shareColumn, shareOf } from "./amounts";

export function byRequests({ resource, allocatable, requested }: HeatmapRequests, { palette }: Setting): Coloring {
  const words = {
    amount: t("heatmap.requests.amount"),
    scale: t("heatmap.requests.scale"),
    over: t("heatmap.requests.over"),
    lacking: t("heatmap.requests.lacking"),
    lacks: t("heatmap.requests.lacks", { resource: resourceName(resource) }),
  };
  return {
    title: t("heatmap.requests.title", { resource: resourceName(resource) }),
    notes: [t("heatmap.requests.note")],
    at: (step) => {
      const amounts = valuesAt(requested, step).map((amount, node) => (amount || allocatable[node] ? amount : null));
      return shareFrame(resource, amounts, allocatable, words, palette);
    },
  };
}

export function byUsage({ resource, allocatable, used }: HeatmapUsage, { palette }: Setting): Coloring {
  const words = {
    amount: t("heatmap.usage.amount"),
    scale: t("heatmap.usage.scale"),
    over: t("heatmap.usage.over"),
    lacking: t("heatmap.usage.lacking"),
    lacks: t("heatmap.usage.lacking"),
  };
  const frame = shareFrame(resource, used, allocatable, words, palette);
  const common = { fixed: { step: 0, label: t("heatmap.usage.moment") } };
  if (resource !== "gpu") {
    const title = t("heatmap.usage.title", { resource: resourceName(resource) });
    return { ...common, title, notes: [t("heatmap.usage.note")], at: () => frame };
  }
  // A percentage has no amounts behind it.
  const figures: Frame["figures"] = (nodes) => {
    const count = nodes.filter((node) => used[node] !== null).length;
    return { ...frame.figures(nodes), ...(count > 0 && { detail: t("heatmap.usage.mean", { count }) }) };
  };
  return {
    ...common,
    title: t("heatmap.usage.gpu"),
    notes: [t("heatmap.usage.gpuNote")],
    at: () => ({ ...frame, figures, columns: frame.columns.slice(-1) }),
  };
}

type Words = Record<"amount" | "scale" | "over" | "lacking" | "lacks", string>;

/** A node whose amount is null counts in no total. */
function shareFrame(
  resource: string,
  amounts: (number | null)[],
  allocatable: number[],
  words: Words,
  palette: Palette,
): Frame {
  const shares = amounts.map((amount, node) => (amount === null ? -1 : shareOf(amount, allocatable[node]!)));
  const over: Look = { fill: palette.alarm, ink: DARK_INK, mark: "corner" };
  const lacking: Look = { ink: palette.muted };
  const totals = (nodes: number[]) => {
    const counted = nodes.filter((node) => amounts[node] !== null);
    return counted.length > 0 ? ([sumOver(amounts, counted), sumOver(allocatable, counted)] as const) : null;
  };
  const count = (test: (share: number) => boolean) => shares.filter(test).length;
  const within = shares.filter((share) => share >= 0 && share <= 1);
  return {
    look: (node) => (shares[node]! < 0 ? lacking : shares[node]! > 1 ? over : shade(palette.sequential, shares[node]!)),
    rank: (node) => shares[node]!,
    figures: (nodes) => {
      const both = totals(nodes);
      if (!both) return { headline: "–", detail: words.lacks, share: 0 };
      return { headline: describeShare(...both), detail: describeAmounts(resource, ...both), share: shareOf(...both) };
    },
    remarks: (node) => (shares[node]! > 1 ? [words.over] : []),
    columns: [
      amountColumn(words.amount, resource, (nodes) => totals(nodes)?.[0] ?? null),
      amountColumn(t("heatmap.columns.allocatable"), resource, (nodes) => totals(nodes)?.[1] ?? null),
      shareColumn(t("heatmap.columns.share"), (nodes) => {
        const both = totals(nodes);
        return both && shareOf(...both);
      }),
    ],
    scale: scaleOf(words.scale, palette.sequential, within, { least: 0, most: 1, format: formatPercent }),
    keys: [
      { label: words.over, look: over, count: count((share) => share > 1) },
      { label: words.lacking, look: lacking, count: count((share) => share < 0) },
    ],
  };
}
