import { expect, test } from "vitest";

import { parsePrices, pricesAsText } from "./prices";

test("prices are read as typed, as pasted from a spreadsheet, and as they are shown", () => {
  const prices = parsePrices("m5.large: 0.096\r\n\n p4d.24xlarge\t32.77 \nspot,1e-7\n");

  expect(prices).toEqual({ "m5.large": 0.096, "p4d.24xlarge": 32.77, spot: 1e-7 });
  expect(parsePrices(pricesAsText(prices))).toEqual(prices);
});

test.each(["b", "b: -1", "b: 0,5", "b: 1e999", "b: $2", "a: 2"])("%s is refused by its line", (line) => {
  expect(() => parsePrices(`a: 1\n${line}`)).toThrow(/^Line 2 /);
});
