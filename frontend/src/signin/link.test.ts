import { expect, test } from "vitest";

import { sameSitePath, tokenIn } from "./link";

const ORIGIN = "https://schedviz.example";

test("a path of this site is kept with its query", () => {
  expect(sameSitePath("/runs/1?outcome=gated", ORIGIN)).toBe("/runs/1?outcome=gated");
});

test.each([
  null,
  "https://other.example/",
  "//other.example",
  "/\\other.example",
  "/.//other.example",
  "//",
  "/sign-in",
])("%s leads to the first page", (next) => {
  expect(sameSitePath(next, ORIGIN)).toBe("/");
});

test.each([" abc\n", `${ORIGIN}/sign-in#token=abc&next=/`])("the token is found in %j", (pasted) => {
  expect(tokenIn(pasted)).toBe("abc");
});
