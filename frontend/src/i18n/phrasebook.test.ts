import { expect, test } from "vitest";

import { Phrasebook } from "./phrasebook";

const book = new Phrasebook({
  ". ": "",
  "; ": "；",
  ": ": "：",
  ", ": "，",
  "needs {} {}, {} free of {}": "需要 {0#} {1#}，剩余 {2#}（共 {3#}）",
  "lacks {}": "没有 {0}",
  "{} has {}": "{0} 有 {1}",
  "{} and {}": "{0} 和 {1}",
  "{} pods in {}": "{1#} 中有 {0#} 个 Pod",
  "both nodes": "两个节点",
  "On {}, it lacks {}.": "在 {0} 上，缺少 {1}。",
  "Drop `{}`.": "去掉 `{0}`。",
  "Lower {} to {}.": "把 {0} 降到 {1}。",
  "It fails with: {}": "失败原因：{0!}",
  "The node is full.": "节点已满。",
});

test.each([
  ["needs 4 cpu, 1.2 free of 8; lacks redis:7", "需要 4 cpu，剩余 1.2（共 8）；没有 redis:7"],
  ["a.json: The node is full.", "a.json：节点已满。"],
  ["The node is full. It fails with: no nodes. none at all", "节点已满。失败原因：no nodes. none at all"],
  ["Lower cpu to 2. Lower memory to 1Gi.", "把 cpu 降到 2。把 memory 降到 1Gi。"],
  ["1 pods in zone-a, 2 pods in zone-b", "zone-a 中有 1 个 Pod，zone-b 中有 2 个 Pod"],
  ["On both nodes, it lacks 4 cpu.", "在两个节点上，缺少 4 cpu。"],
  ["lacks `some words and code; more. Words`", "没有 `some words and code; more. Words`"],
  ["Drop `both nodes`. Drop `a and b`.", "去掉 `both nodes`。去掉 `a and b`。"],
  ["lacks app in (a, b), rev > 1", "没有 app in (a, b), rev > 1"],
  ["lacks $&{0}", "没有 $&{0}"],
])("translates %s", (english, chinese) => {
  expect(book.translate(english)).toBe(chinese);
});

test.each([
  "The cluster has no such thing.",
  "lacks nginx:1; is not known here",
  "The node is full. Keep `this`.",
  "lacks a; ".repeat(500),
  `${"a and b has ".repeat(300)}no end at all`,
])("leaves whole a text that it cannot fully translate (%#)", (english) => {
  expect(book.translate(english)).toBe(english);
});
