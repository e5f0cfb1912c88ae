import { t } from "i18next";

import type { Column } from "./coloring";
import type { Scene } from "./paint";

export interface Table {
  columns: Column[];
  /** The nodes of each row. */
  rows: number[][];
}

/** The map's numbers, by node or by group. With two labels, each group's total precedes its parts. */
export function tableOf({ site, groups, frame, found }: Scene, byGroup: boolean): Table {
  const label = (key: string, values: (string | null)[], skip?: Set<number[]>): Column => ({
    label: key,
    value: (nodes) => (skip?.has(nodes) ? t("heatmap.columns.all") : (values[nodes[0]!] ?? null)),
    text: true,
  });
  const totals = new Set(groups.map((group) => group.nodes));
  const labels = [label(site.group_by, site.groups)];
  if (site.then_by && site.subgroups) labels.push(label(site.then_by, site.subgroups, totals));
  const isFound = (nodes: number[]) => !found || nodes.some((node) => found.has(node));
  if (byGroup) {
    const rows = groups.flatMap(({ nodes, parts }) => [nodes, ...(site.then_by ? parts : []).map((p) => p.nodes)]);
    const size: Column = { label: t("heatmap.columns.nodes"), value: (nodes) => nodes.length };
    // A group's holders would overflow a spreadsheet's cell.
    const figures = frame.columns.filter(({ fileOnly }) => !fileOnly);
    return { columns: [...labels, size, ...figures], rows: rows.filter(isFound) };
  }
  const cordoned: Column = {
    label: t("heatmap.cordoned"),
    value: ([node]) => (site.cordoned[node!] ? t("heatmap.columns.yes") : null),
    text: true,
  };
  const rows = groups.flatMap((group) => group.nodes.map((node) => [node])).filter(isFound);
  const anyCordoned = !frame.devices && site.cordoned.includes(true);
  return {
    columns: [
      label(t("heatmap.columns.node"), site.names),
      ...labels,
      ...frame.columns,
      ...(anyCordoned ? [cordoned] : []),
    ],
    rows,
  };
}

export function toCsv({ columns, rows }: Table): string {
  const header = columns.map(({ label, unit }) => (unit ? `${label} (${unit})` : label));
  const lines = [header, ...rows.map((nodes) => columns.map(({ value }) => value(nodes)))];
  return lines.map((line) => `${line.map(field).join(",")}\r\n`).join("");
}

/** A spreadsheet runs text that looks like a formula, even in quotes, unless an apostrophe comes first. */
function field(value: string | number | null): string {
  if (typeof value !== "string") return value === null ? "" : String(Number(value.toFixed(4)));
  const text = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/.test(value) ? `'${value}` : value;
  return `"${text.replaceAll('"', '""')}"`;
}
