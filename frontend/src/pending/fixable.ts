import type { Outcome } from "../api/runs";

export const FIXES_ANCHOR = "fixes";

export function isFixable(outcome: Outcome): boolean {
  return outcome === "unschedulable" || outcome === "rejected" || outcome === "gated";
}
