import { expect, test } from "vitest";

import type { Trial } from "../api/schema";
import { dotsOf, ticksOf } from "./front";

function trials(...rows: [nodes: number, other: number, broken?: string][]): Trial[] {
  return rows.map(([nodes_used, other, broken], number) => ({
    number,
    origin: "guess",
    changes: [],
    metrics: { nodes_used, zone_skew: other, preferences_met: other },
    runs: 1,
    broken: broken ? [broken] : [],
  }));
}

const TRIALS = trials([6, 0], [2, 5], [4, 1], [5, 3], [1, 0, "unschedulable<=base"]);
const FEWEST = { metric: "nodes_used", direction: "minimize" } as const;

test("the front holds what nothing beats on both metrics, and no trial that breaks a requirement", () => {
  const dots = dotsOf(TRIALS, FEWEST, "zone_skew", 1);

  expect(dots.map(({ trial, kind, onFront }) => [trial.number, kind, onFront])).toEqual([
    [1, "winner", true],
    [2, "front", true],
    [3, "other", false],
    [0, "base", true],
    [4, "broken", false],
  ]);
});

test("the front follows each metric's direction", () => {
  const front = (...given: Parameters<typeof dotsOf>) =>
    dotsOf(...given).flatMap((dot) => (dot.onFront ? [dot.trial.number] : []));

  expect(front(TRIALS, FEWEST, "preferences_met")).toEqual([1]);
  expect(front(TRIALS, { ...FEWEST, direction: "maximize" }, "zone_skew")).toEqual([0]);
});

test.each([
  [
    [224, 331],
    [220, 240, 260, 280, 300, 320, 340],
  ],
  [
    [1, 2],
    [1, 2],
  ],
  [
    [0, 0],
    [0, 1],
  ],
  [
    [0.11, 0.3],
    [0.1, 0.15, 0.2, 0.25, 0.3],
  ],
])("ticks span %j", (values, ticks) => {
  expect(ticksOf(values)).toEqual(ticks);
});
