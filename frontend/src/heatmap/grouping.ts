import { t } from "i18next";

import type { Site } from "./coloring";

export interface Part {
  /** The label's value; null for the nodes without it. */
  value: string | null;
  nodes: number[];
}

export interface Group extends Part {
  /** By the second label. Without one, there is a single part. */
  parts: Part[];
}

/** With more, a map would be a list of headers many screens long. */
export const MOST_GROUPS = 1000;

export const { compare: compareNames } = new Intl.Collator("en", { numeric: true });

/** Nodes keep the order in which they are given. */
export function groupNodes(site: Site, nodes: number[]): Group[] {
  return divide(nodes, site.groups).map(({ value, nodes: members }) => {
    const parts = divide(members, site.subgroups ?? []);
    return { value, parts, nodes: parts.flatMap((part) => part.nodes) };
  });
}

function divide(nodes: number[], values: (string | null)[]): Part[] {
  const parts = new Map<string | null, Part>();
  for (const node of nodes) {
    const value = values[node] ?? null;
    if (!parts.has(value)) parts.set(value, { value, nodes: [] });
    parts.get(value)!.nodes.push(node);
  }
  return [...parts.values()].sort((a, b) =>
    a.value === null ? 1 : b.value === null ? -1 : compareNames(a.value, b.value),
  );
}

/** A label can be present and empty, as node roles are. */
export function nameOf({ value }: Pick<Part, "value">): string {
  return value === null ? t("heatmap.noLabel") : value || t("heatmap.emptyLabel");
}

/** By a node's name, or by its value of a label that it is grouped by. */
export function matching(site: Site, nodes: number[], search: string): Set<number> {
  const text = search.toLowerCase();
  const words = (node: number) => [site.names[node], site.groups[node], site.subgroups?.[node]];
  return new Set(nodes.filter((node) => words(node).some((word) => word?.toLowerCase().includes(text))));
}
