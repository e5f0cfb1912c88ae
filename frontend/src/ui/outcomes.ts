import type { Outcome } from "../api/runs";
import type { IconName } from "./Icon";

export const OUTCOME_LOOKS: Record<Outcome, { icon: IconName; color: string }> = {
  scheduled: { icon: "placed", color: "var(--good)" },
  preempting: { icon: "swap", color: "var(--violet)" },
  unschedulable: { icon: "blocked", color: "var(--bad)" },
  rejected: { icon: "refused", color: "var(--bad)" },
  gated: { icon: "paused", color: "var(--warn)" },
  ignored: { icon: "aside", color: "var(--muted)" },
  bound: { icon: "running", color: "var(--accent)" },
};

export const OUTCOMES = Object.keys(OUTCOME_LOOKS) as Outcome[];
