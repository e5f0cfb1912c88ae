import { expect, test } from "vitest";

import { scored } from "../pod/testExplanation";
import { leadersOf, MAX_WEIGHT, nearestFlips, reweigh, winnersAlong } from "./reweigh";

const nodes = [
  scored("a", { Fit: 90, Near: 0 }),
  scored("b", { Fit: 70, Near: 10 }),
  scored("c", { Fit: 0, Near: 20 }),
];

test("other weights change the points, the totals and the order", () => {
  const [first] = reweigh(nodes, { Near: 3, Absent: 9 });
  expect(first).toMatchObject({ name: "b", total: 100, scores: { Near: { weight: 3, weighted: 30 } } });
});

test("a node's stretch ends where the next one draws level", () => {
  expect(winnersAlong(nodes, "Near")).toEqual([
    { from: 0, to: 1, winner: "a" },
    { from: 2, to: 2, winner: null },
    { from: 3, to: 6, winner: "b" },
    { from: 7, to: 7, winner: null },
    { from: 8, to: MAX_WEIGHT, winner: "c" },
  ]);
});

test("the flips are the nearest outright wins on either side", () => {
  const flips = nearestFlips(winnersAlong(nodes, "Near"), 4, "b");
  expect(flips.map(({ weight, winner }) => [weight, winner])).toEqual([
    [1, "a"],
    [8, "c"],
  ]);
});

test("every stretch agrees with ranking at that weight, wherever the other sliders are", () => {
  let seed = 1;
  const random = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
  for (let round = 0; round < 300; round++) {
    const some = [..."abcde"].map((name) => scored(name, { A: random(4), B: random(6), C: random(3) }));
    const others = { B: random(4), C: random(4) };
    const stretches = winnersAlong(reweigh(some, { ...others, A: random(5) }), "A");
    for (let weight = 0; weight < 25; weight++) {
      const leaders = leadersOf(reweigh(some, { ...others, A: weight }));
      const stretch = stretches.find(({ from, to }) => from <= weight && weight <= to);
      expect(stretch?.winner).toBe(leaders.length === 1 ? leaders[0] : null);
    }
  }
});
