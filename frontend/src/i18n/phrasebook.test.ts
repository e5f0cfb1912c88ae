import { expect, test } from "vitest";

import { Phrasebook } from "./phrasebook";

const book = new Phrasebook({
  "needs {} {}": "需要 {0} {1}",
  "{}, {} free of {}": "{0}，共 {2}，剩余 {1}",
  "lacks {}": "没有 {0}",
  "{} has {}": "{0} 有 {1}",
  "It fails with: {}": "失败原因：{0!}",
  "The node is full.": "节点已满。",
});

test.each([
  ["needs 4 cpu, 1.2 free of 8", "需要 4 cpu，共 8，剩余 1.2"],
  ["lacks nginx:1; lacks redis:7", "没有 nginx:1；没有 redis:7"],
  ["a.json: The node is full.", "a.json：节点已满。"],
  ["The node is full. It fails with: no nodes are available", "节点已满。失败原因：no nodes are available"],
  ["lacks `some words in code`", "没有 `some words in code`"],
  ["lacks $& {0}", "没有 $& {0}"],
])("translates %s", (english, chinese) => {
  expect(book.translate(english)).toBe(chinese);
});

test.each(["The cluster has no such thing.", "lacks nginx:1; is not known here", "lacks a; ".repeat(500)])(
  "leaves whole a text that it cannot fully translate (%#)",
  (english) => {
    expect(book.translate(english)).toBe(english);
  },
);
