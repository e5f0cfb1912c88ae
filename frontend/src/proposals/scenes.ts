import type { HeatmapRequests, HeatmapTopology } from "../api/schema";
import type { Coloring } from "../heatmap/coloring";
import { byPodCount } from "../heatmap/colorings/counts";
import { byDifference, sideOf } from "../heatmap/colorings/difference";
import { byRequests } from "../heatmap/colorings/shares";
import { compareNames, groupNodes } from "../heatmap/grouping";
import type { Scene } from "../heatmap/paint";
import type { Palette } from "../heatmap/scale";
import { highest, range } from "../heatmap/series";

export interface MappedRun {
  topology: HeatmapTopology;
  requests: HeatmapRequests;
}

/** The ends of two runs and their difference. Each node has one place in all three, and the runs share a scale. */
export function scenesOf(base: MappedRun, proposed: MappedRun, palette: Palette) {
  const setting = { topology: proposed.topology, palette };
  const difference = byDifference(proposed.requests, { ...base, name: "", words: "proposals.maps" }, setting);
  // A scenario that scales the cluster may leave the runs with different nodes.
  const site = difference.site!;
  const byName = range(site.names.length).sort((a, b) => compareNames(site.names[a]!, site.names[b]!));
  const groups = groupNodes(site, byName);
  const sceneOf = (coloring: Coloring): Scene => ({ site, groups, palette, widths: undefined, frame: coloring.at(0) });

  function endOf({ topology, requests }: MappedRun): HeatmapRequests {
    const { requested, allocatable } = sideOf(site, topology, requests);
    return {
      resource: requests.resource,
      allocatable: allocatable.map((amount) => amount ?? 0),
      requested: { start: requested.map((amount) => amount ?? 0), steps: [], places: [], values: [] },
    };
  }
  const [before, after] = [endOf(base), endOf(proposed)];
  const most = Math.max(highest(before.requested.start), highest(after.requested.start));
  const colored = (end: HeatmapRequests) =>
    sceneOf(end.resource === "pods" ? byPodCount(end, setting, most) : byRequests(end, setting));
  return { base: colored(before), proposed: colored(after), difference: sceneOf(difference) };
}
