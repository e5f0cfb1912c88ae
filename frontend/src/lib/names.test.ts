import { expect, test } from "vitest";

import { shortNodeName } from "./names";

test.each([
  ["ip-10-0-1-5.eu-west-1.compute.internal", "ip-10-0-1-5"],
  ["gke-production-default-pool-x7k2", "…lt-pool-x7k2"],
  ["10.0.1.5", "10.0.1.5"],
])("%s keeps the part that tells it from its neighbours", (name, short) => {
  expect(shortNodeName(name, 13)).toBe(short);
});
