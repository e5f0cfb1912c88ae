import { expect, test } from "vitest";

import chinese, { serverPhrases } from ".";
import english from "../en";

/** Each string's placeholders and tags, by its key. Chinese has no singular. */
function slots(strings: object, prefix = ""): [string, string[]][] {
  return Object.entries(strings).flatMap(([key, value]): [string, string[]][] => {
    if (typeof value !== "string") return slots(value, `${prefix}${key}.`);
    return key.endsWith("_one") ? [] : [[prefix + key, [...new Set(value.match(/\{\{.*?\}\}|<.*?>/g))].toSorted()]];
  });
}

test("every English string has a Chinese one with the same placeholders", () => {
  expect(Object.fromEntries(slots(chinese))).toEqual(Object.fromEntries(slots(english)));
});

test("every server phrase fills each of its holes", () => {
  const mismatched = Object.entries(serverPhrases).filter(([template, translation]) => {
    const filled = [...new Set(translation.match(/(?<=\{)\d+(?=!?\})/g))].toSorted().join();
    return filled !== [...template.split("{}").slice(1).keys()].join();
  });
  expect(mismatched).toEqual([]);
});
