import { describe, expect, test } from "vitest";

import { type Box, cellAfterKey, cellAt, layOut } from "./layout";

const SPACE = { width: 890, height: 620 };

const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const inside = (a: Box, b: Box) =>
  a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;

describe.each([
  { counts: [1, 2] },
  { counts: [20, 21, 19] },
  { counts: [1523] },
  { counts: [549, 404, 310, 134, 55, 39, 30, 2] },
  { counts: [1667, 1667, 1666] },
])("groups of $counts", ({ counts }) => {
  const layout = layOut(counts, SPACE);

  test("fit the space without overlapping", () => {
    const { blocks } = layout;
    expect(blocks.filter((block) => !inside(block, { x: 0, y: 0, ...SPACE }))).toEqual([]);
    expect(blocks.filter((a) => blocks.some((b) => a !== b && overlap(a, b)))).toEqual([]);
  });

  test("hold each of their nodes in a cell of its own", () => {
    expect(layout.blocks.map((block) => layout.cells.filter((cell) => inside(cell, block)).length)).toEqual(counts);
    expect(new Set(layout.cells.map(({ x, y }) => `${x},${y}`)).size).toBe(layout.cells.length);
  });
});

test("fewer nodes get larger cells", () => {
  const widths = [3, 60, 1523, 5000].map((count) => layOut([count], SPACE).cell.width);
  expect(widths).toEqual([...new Set(widths)].toSorted((a, b) => b - a));
});

test("groups too many to fit grow downward, never sideways", () => {
  const layout = layOut(Array(250).fill(20), SPACE);
  expect(layout.height).toBeGreaterThan(SPACE.height);
  expect(Math.max(...layout.blocks.map(({ x, width }) => x + width))).toBeLessThanOrEqual(SPACE.width);
});

test("a point finds its cell, and a header none", () => {
  const layout = layOut([20, 20], SPACE);
  const { x, y } = layout.cells[27]!;
  expect(cellAt(layout, x + 1, y + 1)).toBe(27);
  expect(cellAt(layout, 5, 5)).toBe(-1);
});

test("arrow keys move by cell and by row, and stop at the edges", () => {
  const layout = layOut([1523], SPACE);
  const { columns } = layout.blocks[0]!;
  const keys = ["ArrowRight", "ArrowDown", "ArrowUp", "End", "a"];
  expect(keys.map((key) => cellAfterKey(layout, 3, key))).toEqual([4, 3 + columns, 3, 1522, undefined]);
});
