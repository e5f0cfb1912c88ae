import type { NodeResult } from "../api/schema";

/** By plugin. 0 turns its score off. */
export type Weights = Record<string, number>;

export const MAX_WEIGHT = 2 ** 31 - 1;

/** A range of one plugin's weight over which the same node wins outright, or over which it is a tie. */
export interface Stretch {
  from: number;
  to: number;
  winner: string | null;
}

/** The scored nodes under other weights, best first. Equals keep their order. */
export function reweigh(nodes: NodeResult[], weights: Weights): NodeResult[] {
  const changes = Object.entries(weights);
  if (changes.length === 0) return nodes;
  const changed = nodes.map((node) => {
    const scores = { ...node.scores };
    let total = node.total ?? 0;
    for (const [plugin, weight] of changes) {
      const score = scores[plugin];
      if (!score) continue;
      scores[plugin] = { ...score, weight, weighted: score.normalized * weight };
      total += score.normalized * weight - score.weighted;
    }
    return { ...node, scores, total };
  });
  return changed.sort((a, b) => b.total - a.total);
}

/** Of nodes that come best first, those that share the best total. */
export function leadersOf(nodes: NodeResult[]): string[] {
  return nodes.filter(({ total }) => total === nodes[0]?.total).map(({ name }) => name);
}

/** Who wins as one plugin's weight goes up from 0 and the others stay. Each total is a straight line in it. */
export function winnersAlong(nodes: NodeResult[], plugin: string): Stretch[] {
  const lines = highestLines(nodes, plugin);
  const stretches: Stretch[] = [];
  for (let from = 0; from <= MAX_WEIGHT;) {
    const heights = lines.map(({ base, slope }) => base + slope * from);
    const best = Math.max(...heights);
    const top = lines[heights.indexOf(best)]!;
    const isCrossing = heights.indexOf(best) !== heights.lastIndexOf(best);
    const catchUps = lines
      .filter(({ slope }) => slope > top.slope)
      .map(({ base, slope }) => Math.ceil((top.base - base) / (slope - top.slope)));
    const next = isCrossing ? from + 1 : Math.min(MAX_WEIGHT + 1, ...catchUps);
    stretches.push({ from, to: next - 1, winner: isCrossing ? null : top.node });
    from = next;
  }
  return stretches;
}

/** Of parallel lines only the highest can win, and nobody does if nodes share it. */
function highestLines(nodes: NodeResult[], plugin: string) {
  const bySlope = new Map<number, { slope: number; base: number; node: string | null }>();
  for (const { name, scores, total } of nodes) {
    const slope = scores[plugin]?.normalized ?? 0;
    const base = (total ?? 0) - (scores[plugin]?.weighted ?? 0);
    const line = bySlope.get(slope);
    if (!line || base > line.base) bySlope.set(slope, { slope, base, node: name });
    else if (base === line.base) line.node = null;
  }
  return [...bySlope.values()];
}

/** The nearest stretches below and above `weight` in which a node other than `holder` wins outright. */
export function nearestFlips(stretches: Stretch[], weight: number, holder: string | undefined) {
  const upsets = stretches.filter(({ winner }) => winner !== null && winner !== holder);
  const below = upsets.findLast(({ to }) => to < weight);
  const above = upsets.find(({ from }) => from > weight);
  return [below && { ...below, weight: below.to }, above && { ...above, weight: above.from }].filter(
    (flip) => flip !== undefined,
  );
}
