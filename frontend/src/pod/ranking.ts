import type { Explanation, NodeResult } from "../api/schema";

export interface RankedNode {
  node: NodeResult;
  /** Tied nodes share a rank. */
  rank: number;
  /** Points below the best node: 0 or less. */
  gap: number;
  segments: { plugin: string; points: number }[];
}

/** The bars of nodes that come best first. With `differences`, the points that every node gets are left out. */
export function rankNodes(nodes: NodeResult[], plugins: string[], differences: boolean): RankedNode[] {
  const pointsOf = (node: NodeResult, plugin: string) => node.scores[plugin]?.weighted ?? 0;
  const floors = plugins.map((plugin) => ({
    plugin,
    floor: differences ? Math.min(...nodes.map((node) => pointsOf(node, plugin))) : 0,
  }));
  const best = nodes[0]?.total ?? 0;
  let rank = 0;
  return nodes.map((node, index) => {
    if (node.total !== nodes[index - 1]?.total) rank = index + 1;
    const segments = floors
      .map(({ plugin, floor }) => ({ plugin, points: pointsOf(node, plugin) - floor }))
      .filter(({ points }) => points > 0);
    return { node, rank, gap: (node.total ?? 0) - best, segments };
  });
}

export function lengthOf({ segments }: RankedNode): number {
  return segments.reduce((sum, { points }) => sum + points, 0);
}

/** The eliminated nodes: the pod's own, then those that got furthest through the filters, as the verdict names them. */
export function furthestFirst({ nodes, funnel, node: own }: Explanation): NodeResult[] {
  const reach = ({ name, failed }: NodeResult) =>
    name === own ? funnel.length : funnel.findIndex(({ plugin }) => plugin === failed[0]?.plugin);
  return nodes.filter((node) => node.examined && node.failed.length > 0).toSorted((a, b) => reach(b) - reach(a));
}
