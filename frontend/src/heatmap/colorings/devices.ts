import { t } from "i18next";

import type { DeviceHold, DevicePool } from "../../api/schema";
import { splitWorkload } from "../../lib/names";
import type { DeviceRow, DeviceRun, Look } from "../coloring";
import { DARK_INK, type Palette } from "../scale";

export type DeviceLooks = Record<"held" | "placed" | "free" | "stranded" | "closed", Look>;

export function deviceLooks(palette: Palette): DeviceLooks {
  return {
    held: { fill: palette.held, ink: "#ffffff" },
    placed: { fill: palette.placed, ink: DARK_INK },
    free: { ink: palette.muted },
    stranded: { fill: palette.alarm, ink: DARK_INK, mark: "hatch" },
    closed: { fill: palette.track, ink: palette.muted, mark: "stroke" },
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
export function deviceRows(pools: DevicePool[], state: NodeState, looks: DeviceLooks): DeviceRow[] {
  let stranded = state.stranded;
  return pools.map((pool) => {
    const slice = isWhole(pool) ? undefined : describeSlice(pool);
    const title = [pool.model || pool.resource, slice].filter(Boolean).join(" · ");
    const { count } = pool;
    if (!pool.numbered) {
      const run = { first: 0, count, look: looks.closed, label: t("heatmap.gpu.unnumbered") };
      return { title, slice, count, runs: [run] };
    }
    const holders = new Map(
      pool.holds.filter((hold) => isHeld(hold, state.step)).flatMap((hold) => hold.devices.map((at) => [at, hold])),
    );
    const runs: DeviceRun[] = [];
    for (let first = count - 1; first >= 0; first -= 1) {
      const hold = holders.get(first);
      if (!hold) {
        const idle = state.closed ? "closed" : !slice && stranded-- > 0 ? "stranded" : "free";
        runs.unshift({ first, count: 1, look: looks[idle], label: t(`heatmap.gpu.${idle}`) });
      } else if (holders.get(first + 1) === hold) {
        runs[0] = { ...runs[0]!, first, count: runs[0]!.count + 1 };
      } else {
        const look = hold.since > 0 ? looks.placed : looks.held;
        const caption = hold.workload.startsWith("Pod/") ? hold.pod.split("/")[1] : splitWorkload(hold.workload).name;
        runs.unshift({ first, count: 1, look, label: hold.pod, caption });
      }
    }
    return { title, slice, count, runs };
  });
}

function describeSlice({ mig_profile, sharing, replicas }: DevicePool): string {
  const shares = sharing && (replicas ? `${sharing} ×${replicas}` : sharing);
  return [mig_profile && `MIG ${mig_profile}`, shares].filter(Boolean).join(" · ");
}
