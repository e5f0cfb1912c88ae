import { expect, test } from "vitest";

import { isTangled } from "./tangled";

test.each([">", "- ", "1. > ", "[", "*a ", "|a", "a\r"])("thousands of %j are not parsed", (piece) => {
  expect(isTangled(piece.repeat(2000))).toBe(true);
});

test("a long report with tables, lists and quotes is", () => {
  const section = "| `nodes_used` | 57 | **45** |\n\n> - one\n>   1. [two](https://example.com)\n\n---\n";

  expect(isTangled(section.repeat(100))).toBe(false);
});
