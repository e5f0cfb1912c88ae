import { expect, test } from "vitest";

import { rankNodes } from "./ranking";
import { scored } from "./testExplanation";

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
