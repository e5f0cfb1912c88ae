import { expect, test } from "vitest";

import { stepInWords } from "./steps";

test("added nodes are counted", () => {
  expect(stepInWords({ addNodes: { like: "gpu-0" } })).toBe("Add 1 node like gpu-0");
  expect(stepInWords({ addNodes: { like: "gpu-0", count: 2 } })).toBe("Add 2 nodes like gpu-0");
});

test("a patch is told field by field", () => {
  const merge = { spec: { unschedulable: false, taints: null } };
  expect(stepInWords({ patch: { kind: "Node", name: "a", merge } })).toBe(
    "Change Node a: set spec.unschedulable to false, remove spec.taints",
  );
});

test("replaced containers show their requests", () => {
  const merge = { spec: { containers: [{ name: "main", resources: { requests: { cpu: "2" } } }] } };
  expect(stepInWords({ patch: { kind: "Pod", namespace: "shop", name: "web", merge } })).toBe(
    "Change Pod shop/web: replace spec.containers (main requests 2 cpu)",
  );
});
