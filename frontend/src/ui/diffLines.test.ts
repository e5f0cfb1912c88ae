import { expect, test } from "vitest";

import { diffLines } from "./diffLines";

test("lines are numbered by their hunk, and one that looks like a header is still a line", () => {
  const diff = "--- base\n+++ proposed\n@@ -1,2 +1 @@\n----\n a: 1\n@@ -9 +8 @@\n-b: 1\n+b: 2\n\\ No newline\n";

  expect(diffLines(diff)).toEqual([
    { kind: "removed", text: "---", before: 1 },
    { kind: "kept", text: "a: 1", before: 2, after: 1 },
    { kind: "gap", text: "" },
    { kind: "removed", text: "b: 1", before: 9 },
    { kind: "added", text: "b: 2", after: 8 },
  ]);
});
