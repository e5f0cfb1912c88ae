import { expect, test } from "vitest";

import { formatAmount, formatPercent, formatSeconds, formatSigned } from "./format";

test.each([
  ["cpu", 0.125, "0.125 cores"],
  ["cpu", 1, "1 core"],
  ["cpu", 125514.4, "125,514 cores"],
  ["memory", 0, "0 B"],
  ["memory", 1023 * 2 ** 20, "1,023 MiB"],
  ["memory", 1.5 * 2 ** 30, "1.5 GiB"],
  ["hugepages-2Mi", 2 ** 21, "2 MiB"],
  ["nvidia.com/gpu", 6212, "6,212"],
])("%s of %d reads %s", (resource, amount, text) => {
  expect(formatAmount(resource, amount)).toBe(text);
});

test("a share never rounds to empty or to exactly full", () => {
  const shares = [0, 0.001, 0.5, 0.999, 1, 1.001, 1.25];
  expect(shares.map(formatPercent)).toEqual(["0%", "<1%", "50%", ">99%", "100%", ">100%", "125%"]);
});

test("a time takes the unit that suits it", () => {
  expect([0.0000421, 0.01234, 2.5].map(formatSeconds)).toEqual(["42 µs", "12.3 ms", "2.5 s"]);
});

test("a difference shows its sign", () => {
  expect([12, 0, -1200].map(formatSigned)).toEqual(["+12", "0", "−1,200"]);
});
