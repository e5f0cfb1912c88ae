import { t } from "i18next";

import type { DeviceHold, DevicePool } from "../../api/schema";

import type { DeviceRow, DeviceRun, Look } from "../coloring";
import { DARK_INK, type Palette } from "../scale";

type DeviceStates = Record<"held" | "placed" | "free" | "stranded" | "closed", { label: string; look: Look }>;

export function deviceStates(palette: Palette): DeviceStates {
  return {
    held: { label: t("heatmap.gpu.held"), look: { fill: palette.held, ink: "#ffffff" } },
    placed: { label: t("heatmap.gpu.placed"), look: { fill: palette.placed, ink: DARK_INK } },
    free: { label: t("heatmap.gpu.free"), look: { ink: palette.muted } },
    stranded: { label: t("heatmap.gpu.stranded"), look: { fill: palette.alarm, ink: DARK_INK, mark: "hatch" } },
    closed: { label: t("heatmap.gpu.closed"), look: { fill: palette.track, ink: palette.muted, mark: "stroke" } },
  };
}

export function isWhole(pool: DevicePool): boolean {
  return !pool.mig_profile && !pool.sharing;
}

export function isHeld(hold: DeviceHold, step: number): boolean {
  return hold.since <= step && step < (hold.until ?? Infinity);
}

interface NodeState {
  step: number;
  stranded: number;
  closed: boolean;
}

/** One row for each of a node's pools. Of the free GPUs, the last ones are drawn as the stranded ones. */
export function deviceRows(pools: DevicePool[], state: NodeState, states: DeviceStates): DeviceRow[] {
  let stranded = state.stranded;
  return pools.map((pool) => {
    const slice = isWhole(pool) ? undefined : describeSlice(pool);
    const title = [pool.model || pool.resource, slice].filter(Boolean).join(" · ");
    const { count } = pool;
    if (!pool.numbered) {
      const run = { first: 0, count, look: states.closed.look, label: t("heatmap.gpu.unnumbered") };
      return { title, slice, count, runs: [run] };
    }
    const holders: DeviceHold[] = [];
    for (const hold of pool.holds) {
      if (isHeld(hold, state.step)) for (const device of hold.devices) holders[device] = hold;
    }
    const runs: DeviceRun[] = [];
    for (let first = count - 1; first >= 0; first -= 1) {
      const hold = holders[first];
      if (!hold) {
        const idle = state.closed ? "closed" : !slice && stranded-- > 0 ? "stranded" : "free";
        runs.unshift({ first, count: 1, ...states[idle] });
      } else if (holders[first + 1] === hold) {
        runs[0] = { ...runs[0]!, first, count: runs[0]!.count + 1 };
      } else {
        const { look } = hold.since > 0 ? states.placed : states.held;
        runs.unshift({ first, count: 1, look, label: hold.pod, holder: hold });
      }
    }
    return { title, slice, count, runs };
  });
}

function describeSlice({ mig_profile, sharing, replicas }: DevicePool): string {
  const shares = sharing && (replicas ? `${sharing} ×${replicas}` : sharing);
  return [mig_profile && `MIG ${mig_profile}`, shares].filter(Boolean).join(" · ");
}
