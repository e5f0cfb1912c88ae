import { describe, expect, test } from "vitest";

import { type Box, layOut } from "./layout";
import { boxAt, cellAfterKey } from "./pointing";

const SPACE = { width: 890, height: 620 };
const PLAIN = { nested: false, devices: false };

const whole = (groups: number[][]) => groups.map((parts) => parts.map((count) => racks(count, 1)));
const plain = (...counts: number[]) => layOut(whole(counts.map((count) => [count])), SPACE, PLAIN);
const racks = (count: number, size: number): number[] => Array(count).fill(size);
const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const inside = (a: Box, b: Box) =>
  a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;

describe.each([
  { groups: [[1], [2]] },
  { groups: [[20], [21], [19]] },
  { groups: [[549], [404], [310], [134], [55], [39], [30], [2]] },
  { groups: [[1667], [1667], [1666]] },
  { groups: [[250], [250], [250]], devices: true },
  { groups: [[6, 6, 4, 1], [2, 9], [1]], nested: true },
  { groups: [racks(16, 32), racks(16, 32), racks(16, 31)], nested: true },
  { groups: [[4, 4], [3, 1, 2], [4]], nested: true, devices: true },
])("groups of $groups", ({ groups, ...style }) => {
  const { blocks, grids, cells } = layOut(whole(groups), SPACE, { ...PLAIN, ...style });
  const held = (boxes: Box[]) => boxes.map((box) => cells.filter((cell) => inside(cell, box)).length);

  test("fit the space without overlapping", () => {
    expect(blocks.filter((block) => !inside(block, { x: 0, y: 0, ...SPACE }))).toEqual([]);
    expect(grids.filter((a) => grids.some((b) => a !== b && overlap(a, b)))).toEqual([]);
  });

  test("hold each of their nodes in a cell of its own", () => {
    expect(held(grids)).toEqual(groups.flat());
    expect(held(blocks)).toEqual(groups.map((parts) => parts.reduce((a, b) => a + b)));
    expect(new Set(cells.map(({ x, y }) => `${x},${y}`)).size).toBe(cells.length);
  });
});

test("fewer nodes get larger cells", () => {
  const widths = [3, 60, 1523, 5000].map((count) => plain(count).cell.width);
  expect(widths).toEqual([...new Set(widths)].toSorted((a, b) => b - a));
});

test("groups too many to fit grow downward, never sideways", () => {
  const layout = plain(...racks(250, 20));
  expect(layout.height).toBeGreaterThan(SPACE.height);
  expect(Math.max(...layout.blocks.map(({ x, width }) => x + width))).toBeLessThanOrEqual(SPACE.width);
});

test("narrow nodes share a cell without overlapping", () => {
  const { cells, cell, gap } = layOut([[[1, 0.25, 0.5, 0.5, ...racks(400, 0.125)]]], SPACE, {
    ...PLAIN,
    devices: true,
  });
  expect(cells.slice(0, 4).map(({ x }) => x / (cell.width + gap))).toEqual([0, 1, 1.25, 2]);
  expect(cells.filter((a) => cells.some((b) => a !== b && overlap(a, b)))).toEqual([]);
});

test("a point finds its cell, and a header none", () => {
  const { cells } = plain(20, 20);
  const { x, y } = cells[27]!;
  expect([boxAt(cells, x + 1, y + 1), boxAt(cells, 5, 5)]).toEqual([27, -1]);
});

test("arrow keys move by cell and by row, and stop at the edges", () => {
  const layout = plain(1523);
  const { columns } = layout.grids[0]!;
  const keys = ["ArrowRight", "ArrowDown", "ArrowUp", "End", "a"];
  expect(keys.map((key) => cellAfterKey(layout, 3, key))).toEqual([4, 3 + columns, 3, 1522, undefined]);
});
