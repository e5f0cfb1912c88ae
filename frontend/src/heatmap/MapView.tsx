import { NativeSelect, SegmentedControl } from "@mantine/core";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";

import { useView } from "../lib/useView";
import { useRun } from "../run/useRun";
import { Icon } from "../ui/Icon";
import { Panel } from "../ui/Panel";
import { SearchBox } from "../ui/SearchBox";
import { Empty } from "../ui/States";
import { choiceOf } from "./choice";
import type { Coloring, Setting } from "./coloring";
import { ExportButtons } from "./ExportButtons";
import { compareNames, groupNodes, matching, MOST_GROUPS } from "./grouping";
import classes from "./Heatmap.module.css";
import { Legend } from "./Legend";
import { NodeMap } from "./NodeMap";
import { NodePanel } from "./NodePanel";
import { NumbersTable } from "./NumbersTable";
import type { Scene } from "./paint";
import { range, sum } from "./series";
import { StepSlider } from "./StepSlider";
import { tableOf } from "./table";
import { useDecision, useStep } from "./useStep";

const VIEWS = ["map", "nodes", "groups"] as const;

export function MapView({ topology, palette, coloring, stale }: Setting & { coloring: Coloring; stale: boolean }) {
  const { t } = useTranslation();
  const view = useView();
  const { steps } = topology;
  const { fixed, widths, site = topology } = coloring;
  const [slid, slideTo] = useStep(steps);
  const step = fixed?.step ?? slid;
  const decision = useDecision(useRun().id, fixed || step === steps ? undefined : step);
  const [search, selected, byName] = [view.get("search"), view.get("node"), view.get("order") === "name"];
  const shape = VIEWS.find((each) => each === view.get("view")) ?? "map";

  const groups = useMemo(() => {
    // By the run's end, so that no cell moves with the slider.
    const { rank } = coloring.at(steps);
    const ranks = site.names.map((_, node) => (byName ? 0 : rank(node)));
    const order = (a: number, b: number) => ranks[b]! - ranks[a]! || compareNames(site.names[a]!, site.names[b]!);
    return groupNodes(site, (widths ? [...widths.keys()] : range(site.names.length)).sort(order));
  }, [coloring, site, widths, steps, byName]);
  const found = useMemo(
    () =>
      search
        ? matching(
            site,
            groups.flatMap((group) => group.nodes),
            search,
          )
        : undefined,
    [site, groups, search],
  );
  const scene: Scene = useMemo(
    () => ({ site, groups, widths, found, palette, frame: coloring.at(step) }),
    [site, groups, widths, found, palette, coloring, step],
  );
  const table = useMemo(() => (shape === "map" ? undefined : tableOf(scene, shape === "groups")), [scene, shape]);
  const boxes = sum(groups.map(({ parts }) => parts.length));
  const latest = decision?.node ? site.names.indexOf(decision.node) : undefined;
  const moment = fixed?.label ?? t("heatmap.slider.position", { step, count: steps });

  const controls = (
    <>
      <SearchBox
        main
        width={140}
        label={t("heatmap.search")}
        value={search}
        onChange={(text) => view.set({ search: text })}
      />
      <NativeSelect
        aria-label={t("heatmap.order")}
        data={(["value", "name"] as const).map((value) => ({ value, label: t(`heatmap.orders.${value}`) }))}
        value={byName ? "name" : "value"}
        onChange={({ target }) => view.set({ order: target.value === "name" ? "name" : undefined, sort: undefined })}
      />
      <SegmentedControl
        aria-label={t("heatmap.view")}
        data={VIEWS.map((value) => ({ value, label: t(`heatmap.views.${value}`) }))}
        value={shape}
        onChange={(next) => view.set({ view: next === "map" ? undefined : next, sort: undefined })}
      />
      <ExportButtons
        scene={scene}
        coloring={coloring}
        moment={moment}
        byGroup={shape === "groups"}
        drawable={boxes <= MOST_GROUPS}
      />
    </>
  );
  return (
    <div aria-busy={stale} className={classes.columns}>
      <Panel title={coloring.title} controls={controls}>
        <div className={classes.strip}>
          {fixed || steps === 0 ? (
            <span className="row muted">
              <Icon name="info" />
              {fixed?.label ?? t("heatmap.slider.none")}
            </span>
          ) : (
            <StepSlider step={step} steps={steps} decision={decision} onChange={slideTo} />
          )}
          <b role="status" className={classes.found}>
            {found && t("heatmap.found", { count: found.size })}
          </b>
        </div>
        {table ? (
          <NumbersTable table={table} byGroup={shape === "groups"} />
        ) : boxes > MOST_GROUPS ? (
          <Empty
            title={t("heatmap.tooMany", { count: boxes })}
            hint={t("heatmap.tooManyHint", { most: MOST_GROUPS })}
          />
        ) : (
          <NodeMap
            scene={scene}
            selected={selected}
            spotlight={scene.frame.spotlight ?? latest}
            onSelect={(node) => view.set({ node })}
          />
        )}
      </Panel>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- so that the keyboard can scroll it */}
      <div role="group" aria-label={t("heatmap.details")} tabIndex={0} className={`stack ${classes.side}`}>
        {selected && (
          <NodePanel
            key={selected}
            name={selected}
            scene={scene}
            step={step}
            known={topology.names.includes(selected)}
            withFigures={choiceOf(view).color !== "requests" && (widths?.has(site.names.indexOf(selected)) ?? true)}
          />
        )}
        {coloring.above?.(step)}
        <Legend scene={scene} notes={coloring.notes} />
        {coloring.below}
        {!selected && <p className={classes.pick}>{t("heatmap.pick")}</p>}
      </div>
    </div>
  );
}
