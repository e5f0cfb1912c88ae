import { expect, test } from "vitest";

import chinese, { serverPhrases } from ".";
import english from "../en";
import { Phrasebook } from "../phrasebook";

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
    const filled = [...new Set(translation.match(/(?<=\{)\d+(?=[!#]?\})/g))].toSorted().join();
    return filled !== [...template.split("{}").slice(1).keys()].join();
  });
  expect(mismatched).toEqual([]);
});

test("no server phrase is hidden by another, or loses a backtick", () => {
  const book = new Phrasebook(serverPhrases);
  const wrong = Object.entries(serverPhrases).filter(([template, translation]) => {
    const said = book.translate(template.split("{}").reduce((text, piece, index) => `${text}x${index - 1}${piece}`));
    const meant = translation.replaceAll(/\{(\d+)[!#]?\}/g, "x$1");
    const isJoint = template.trim().length === 1;
    return !isJoint && (said !== meant || template.split("`").length !== translation.split("`").length);
  });
  expect(wrong).toEqual([]);
});
