import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, test } from "vitest";

import type { Explanation } from "../api/schema";
import { stagesOf } from "./stages";
import { explanation, failing, scored } from "./testExplanation";
import { VerdictSentence } from "./VerdictSentence";

function sentence(fields: Partial<Explanation>): string {
  return renderToStaticMarkup(<VerdictSentence explanation={explanation(fields)} />).replaceAll(/<[^>]*>/g, "");
}

const race = {
  nodes: [scored("a", { Fit: 90 }), scored("b", { Fit: 78 }), scored("c", { Fit: 78 }), failing("d", "Taint", "Fit")],
  contest: { winner: "a", total: 90, runner_up: "b", margin: 12, tied: 1, decided_by: "Fit", decided_by_margin: 12 },
};
const tie = {
  nodes: [scored("a", { Fit: 90 }), scored("b", { Fit: 90 })],
  contest: { winner: "a", total: 90, runner_up: "b", margin: 0, tied: 2, decided_by: null, decided_by_margin: 0 },
};
const step = (plugin: string, eliminated: number, remaining: number) => ({
  plugin,
  eliminated,
  remaining,
  skipped: false,
});

describe("a placed pod", () => {
  test("names the margin and the plugin that decided", () => {
    expect(sentence({ ...race, node: "a" })).toBe("Placed on a, which beat b by 12 points; Fit decided it, with +12.");
  });

  test("calls a tie a tie", () => {
    expect(sentence({ ...tie, node: "b" })).toBe("Placed on b after a tie: 2 nodes share the best score, 90.");
  });

  test("says that a lone node was not scored", () => {
    expect(sentence({ node: "a", nodes: [scored("a", {}), failing("b", "Fit")] })).toContain("the only node");
  });

  test("does not call a node the only one when others were never examined", () => {
    const nodes = [scored("a", {}), { ...scored("b", {}), examined: false }];
    expect(sentence({ node: "a", nodes })).toBe("Placed on a, which passes every filter; no plugin scored the nodes.");
  });

  test.each(["b", "d"])("does not credit %s with a win that is another node's", (node) => {
    expect(sentence({ ...race, node })).toContain("gives another answer");
  });

  test("counts its victims", () => {
    expect(sentence({ outcome: "preempting", node: "a", victims: ["x/y"] })).toContain("takes a by evicting 1 pod of");
  });

  test("keeps markup in a name as text", () => {
    const node = "<plugin/>{{count}}";
    expect(sentence({ node, nodes: [scored(node, {})] })).toContain("Placed on &lt;plugin/&gt;{{count}},");
  });
});

describe("a pod without a node", () => {
  test("names the filter that took the last nodes", () => {
    const funnel = [step("Taint", 1200, 300), step("Fit", 300, 0), step("Spread", 0, 0)];
    expect(sentence({ outcome: "unschedulable", examined: 1500, funnel })).toBe(
      "No node fits: 300 of 1,500 nodes get as far as Fit, and fail there.",
    );
  });

  test("says when one filter took them all", () => {
    expect(sentence({ outcome: "unschedulable", examined: 3, funnel: [step("Fit", 3, 0)] })).toBe(
      "No node fits: each of the 3 nodes fails Fit.",
    );
  });

  test("blames no filter while nodes remain", () => {
    expect(sentence({ outcome: "unschedulable", examined: 3, funnel: [step("Fit", 1, 2)] })).not.toContain("Fit");
  });

  test.each([
    ["rejected", "admission refused", "admission"],
    ["gated", "scheduling gate", "queue"],
    ["ignored", "no profile", "queue"],
    ["unschedulable", "Left pending", "filter"],
  ] as const)("%s says so and stops at its stage", (outcome, words, stage) => {
    expect(sentence({ outcome })).toContain(words);
    const stopped = stagesOf(explanation({ outcome })).filter(({ state }) => state === "stopped");
    expect(stopped.map(({ name }) => name)).toEqual([stage]);
  });
});

describe("a running pod", () => {
  const running = (fields: Partial<Explanation>) => sentence({ outcome: "bound", ...fields });

  test("on the best node", () => {
    expect(running({ ...race, node: "a" })).toContain("would win today too, 12 points ahead of b");
  });

  test("on a worse node shares its rank with equals", () => {
    expect(running({ ...race, node: "c" })).toBe("Runs on c, which today ranks 2 of 3, 12 points behind a.");
  });

  test("on a tied node that luck did not pick", () => {
    expect(running({ ...tie, node: "b" })).toContain("in a tie");
  });

  test("on a node that would not pass", () => {
    expect(running({ ...race, node: "d" })).toContain("that node now fails Taint");
  });

  test("on a node that the dump lacks", () => {
    expect(running({ ...race, node: "gone" })).toContain("could not be evaluated");
  });
});
