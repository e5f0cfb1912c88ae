import { expect, test } from "vitest";

import { lineOfError } from "./locate";
import { parse, rewrite } from "./rewrite";

const TEXT = `# Ours.
kind: KubeSchedulerConfiguration
leaderElection: {leaderElect: false} # one replica
clientConnection:
profiles:
  # For the shop.
  - schedulerName: "shop" # quoted
    plugins: &shared
      score:
        enabled:
          - name: NodeAffinity
            weight: 2 # since May
  # For batch jobs.
  - schedulerName: batch
    plugins: *shared
`;

function edited(change: (document: ReturnType<typeof JSON.parse>) => void, text = TEXT) {
  const wanted = JSON.parse(JSON.stringify(parse(text).toJS(), (_, value) => value ?? undefined));
  change(wanted);
  const result = rewrite(text, wanted);
  expect(parse(result).toJS()).toMatchObject(wanted);
  return result;
}

test("with no change the text is the same", () => {
  expect(edited(() => {})).toBe(TEXT);
});

test("other documents and stray separators do not cost it its comments", () => {
  expect(edited(() => {}, `kind: Namespace\n---\n${TEXT}---\n`)).toContain(TEXT);
});

test("a renamed profile keeps its comments and quotes", () => {
  expect(edited(({ profiles }) => (profiles[0].schedulerName = "web"))).toBe(TEXT.replace('"shop"', '"web"'));
});

test("a change under an anchor does not reach its aliases", () => {
  const result = edited(({ profiles }) => (profiles[0].plugins.score.enabled[0].weight = 5));
  expect(result).toContain("weight: 5 # since May");
  expect(result).not.toContain("*shared");
});

test("a removed profile takes only its own comments, and leaves its aliases their values", () => {
  const result = edited(({ profiles }) => profiles.shift());
  expect(result).toContain("# For batch jobs.");
  expect(result).not.toContain("shop");
});

test("merged mappings, and names that YAML 1.1 would misread, keep their meaning", () => {
  const text = "a: &a {x: 1, z: 2}\nb:\n  <<: *a\nc: [plain]\n";
  const result = edited((document) => Object.assign(document, { b: { x: 3 }, c: ["on"], d: "1e3" }), text);
  expect(parse(result).toJS().b).toEqual({ x: 3 });
});

test("lists keep their indentation, and JSON stays JSON", () => {
  expect(edited(({ a }) => a.push(2), "a:\n- 1\n")).toBe("a:\n- 1\n- 2\n");
  expect(JSON.parse(edited((document) => (document.b = 2), '{"a": 1}'))).toEqual({ a: 1, b: 2 });
});

test.each([
  ["line 3, column 2: not valid YAML", 3],
  ["profiles[0]: `plugins.score.enabled[0]`: NodePorts is not a score plugin", 11],
  ["Expected `int`, got `str` - at `profiles[0].plugins.score.enabled[0].weight`", 12],
  ["unknown field `leaderElect` - at `leaderElection`", 3],
  ["unknown field `clientConnection`", 4],
  ["profiles[1]: another profile is named batch too", 14],
  ["this holds no `kind: KubeSchedulerConfiguration`", undefined],
])("an error is found in the text: %s", (error, line) => {
  expect(lineOfError(TEXT, error)).toBe(line);
});
