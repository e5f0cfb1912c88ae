import { expect, test } from "vitest";

import { furthestFirst, rankNodes } from "./ranking";
import { explanation, failing, scored } from "./testExplanation";

const PLUGINS = ["Taint", "Fit"];
const nodes = [
  scored("a", { Taint: 300, Fit: 90 }),
  scored("b", { Taint: 300, Fit: 90 }),
  scored("c", { Taint: 300, Fit: 40 }),
];

test("tied nodes share a rank, and the next one counts them both", () => {
  expect(rankNodes(nodes, PLUGINS, false).map(({ rank, gap }) => [rank, gap])).toEqual([
    [1, 0],
    [1, 0],
    [3, -50],
  ]);
});

test("differences leave out the points that every node gets", () => {
  const [first, , last] = rankNodes(nodes, PLUGINS, true);
  expect(first?.segments).toEqual([{ plugin: "Fit", points: 50 }]);
  expect(last?.segments).toEqual([]);
});

test("eliminated nodes start with the pod's own, then those that got furthest", () => {
  const funnel = PLUGINS.map((plugin) => ({ plugin, eliminated: 1, remaining: 1, skipped: false }));
  const all = [scored("a", {}), failing("b", "Taint"), failing("c", "Fit"), failing("own", "Taint", "Fit")];
  const ordered = furthestFirst(explanation({ node: "own", funnel, nodes: all }));
  expect(ordered.map(({ name }) => name)).toEqual(["own", "c", "b"]);
});
