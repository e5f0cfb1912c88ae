import type { Explanation, NodeResult } from "../api/schema";

export function scored(name: string, points: Record<string, number>): NodeResult {
  const scores = Object.entries(points).map(([plugin, weighted]) => [
    plugin,
    { raw: weighted, normalized: weighted, weight: 1, weighted },
  ]);
  const total = scores.length > 0 ? Object.values(points).reduce((a, b) => a + b) : null;
  return { name, failed: [], scores: Object.fromEntries(scores), total, examined: true };
}

export function failing(name: string, ...plugins: string[]): NodeResult {
  return { ...scored(name, {}), failed: plugins.map((plugin) => ({ plugin, reason: "", detail: "" })) };
}

export function explanation(fields: Partial<Explanation>): Explanation {
  return {
    pod: "shop/web",
    outcome: "scheduled",
    node: null,
    message: null,
    workload: "Pod/shop/web",
    profile: "default-scheduler",
    priority: 0,
    requests: {},
    victims: [],
    step: 0,
    previous_node: null,
    examined: fields.nodes?.filter((node) => node.examined).length ?? 0,
    funnel: [],
    scorers: [],
    contest: null,
    nodes: [],
    recorded: null,
    flips: [],
    warnings: [],
    ...fields,
  };
}
