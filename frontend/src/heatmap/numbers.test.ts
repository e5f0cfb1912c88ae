import { expect, test } from "vitest";

import type { HeatmapRequests, HeatmapTopology } from "../api/schema";
import { byDifference } from "./colorings/difference";
import { byRequests, byUsage } from "./colorings/shares";
import { type Palette, scaleOf } from "./scale";
import { valuesAt } from "./series";
import { toCsv } from "./table";

const STOPS: Palette["sequential"] = [
  [0, 0, 0],
  [255, 255, 255],
];
const palette = { sequential: STOPS, diverging: STOPS } as Palette;

const topologyOf = (...names: string[]) =>
  ({ names, cordoned: [], groups: [], subgroups: null, steps: 0 }) as unknown as HeatmapTopology;
const cpu = (start: number[], allocatable: number[]): HeatmapRequests => ({
  resource: "cpu",
  allocatable,
  requested: { start, steps: [], places: [], values: [] },
});
const setting = { topology: topologyOf("a", "b", "c"), palette };

test("a series holds its last change at or before the step", () => {
  const series = { start: [1, 2], steps: [1, 3, 3], places: [0, 1, 1], values: [5, 0, 7] };
  expect([0, 2, 3].map((step) => valuesAt(series, step).join())).toEqual(["1,2", "5,2", "5,7"]);
});

test("a group whose thousandths add up is exactly full", () => {
  const frame = byRequests(cpu([0.1, 0.2, 0], [0.15, 0.15, 0]), setting).at(0);
  expect(frame.figures([0, 1, 2]).headline).toBe("100%");
  expect(frame.keys.map(({ count }) => count)).toEqual([1, 1]);
});

test("requests for what a node has none of overcommit it", () => {
  expect(
    byRequests(cpu([1], [0]), setting)
      .at(0)
      .look(0).mark,
  ).toBe("corner");
});

test("totals of actual use leave out the nodes that report none", () => {
  const frame = byUsage({ resource: "cpu", allocatable: [4, 4, 4], used: [3, 0, null] }, setting).at(0);
  expect(frame.figures([0, 1, 2]).detail).toBe("3 of 8 cores");
});

test("a difference matches nodes by name, and totals each run's own nodes", () => {
  const base = { name: "", topology: topologyOf("gone", "b", "a"), requests: cpu([4, 2, 1], [4, 4, 4]) };
  const { site, at } = byDifference(cpu([3, 2, 1], [4, 4, 4]), base, setting);
  expect(site?.names).toEqual(["a", "b", "c", "gone"]);
  expect([[0], [1], [2], [3], [0, 1, 2, 3]].map((nodes) => Object.values(at(0).figures(nodes)))).toEqual([
    ["+50 pp", "25% → 75%"],
    ["0", "50% → 50%"],
    ["25%", "Only in this run"],
    ["–", "Only in the other run"],
    ["−8.3 pp", "58% → 50%"],
  ]);
});

test("histograms count the ends, and give whole numbers whole bins", () => {
  const counts = (values: number[], most: number, whole: boolean) =>
    scaleOf("", STOPS, values, { least: 0, most, whole, format: String }).bins.map(({ count }) => count);
  expect(counts([0, 3, 3], 3, true)).toEqual([1, 0, 0, 2]);
  expect(counts([0, 0.15, 1], 1, false).flatMap((count, bin) => (count ? [bin] : []))).toEqual([0, 3, 19]);
});

test.each([
  ["=1+1", `"'=1+1"`],
  [" @SUM(A1)", `"' @SUM(A1)"`],
  ["-2+3", `"'-2+3"`],
  ['a,"b"\nc', '"a,""b""\nc"'],
  [-2.5, "-2.5"],
  [null, ""],
])("in a CSV file, %j is %j", (value, written) => {
  expect(toCsv({ columns: [{ label: "+key", value: () => value }], rows: [[0]] })).toBe(`"'+key"\r\n${written}\r\n`);
});
