import { expect, test } from "vitest";

import { histogram, stateOf } from "./scale";

test.each([
  [4, 4, "within"],
  [0, 4, "within"],
  [5, 4, "overcommitted"],
  [0, 0, "lacking"],
  [1, 0, "overcommitted"],
])("%d requested of %d is %s", (requested, allocatable, state) => {
  expect(stateOf({ requested, allocatable })).toBe(state);
});

test("the histogram counts full nodes in its last bin, and leaves out those off the scale", () => {
  const nodes = [0, 1, 4, 4, 5].map((requested) => ({ requested, allocatable: 4 }));
  expect(histogram([...nodes, { requested: 0, allocatable: 0 }], 4)).toEqual([1, 1, 0, 2]);
});
