import { useElementSize, useViewportSize } from "@mantine/hooks";
import { type KeyboardEvent, memo, type MouseEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";

import type { HeatmapGroup, HeatmapNode } from "../api/schema";
import { Meter } from "../ui/Labels";
import { describeShare, describeUsage } from "./describe";
import classes from "./Heatmap.module.css";
import { type Box, cellAfterKey, cellAt, type Layout, layOut } from "./layout";
import { NodeFigures } from "./NodeFigures";
import { paint } from "./paint";
import { shareOf, usePalette } from "./scale";

/** What the page needs above and below the map. */
const PAGE_CHROME = 170;
const TOOLTIP_WIDTH = 260;

interface NodeMapProps {
  groups: HeatmapGroup[];
  /** The groups' nodes, in order. */
  nodes: HeatmapNode[];
  resource: string;
  selected?: string;
  onSelect: (node: string | undefined) => void;
}

export function NodeMap({ groups, nodes, resource, selected, onSelect }: NodeMapProps) {
  const { t } = useTranslation();
  const palette = usePalette();
  const canvas = useRef<HTMLCanvasElement>(null);
  const pointer = useRef<HTMLDivElement>(null);
  const { ref: frame, width } = useElementSize();
  const height = Math.max(useViewportSize().height - PAGE_CHROME, 420);
  const [pointed, point] = useState(-1);
  const layout = useMemo(() => {
    const counts = groups.map((group) => group.nodes.length);
    return layOut(counts, { width: Math.floor(width), height });
  }, [groups, width, height]);

  useLayoutEffect(() => {
    const repaint = () => canvas.current && paint(canvas.current, { layout, nodes, resource, palette });
    repaint();
    // A canvas does not draw its text again when a font arrives.
    document.fonts.addEventListener("loadingdone", repaint);
    return () => document.fonts.removeEventListener("loadingdone", repaint);
  }, [layout, nodes, resource, palette]);

  const selectedIndex = useMemo(() => nodes.findIndex(({ name }) => name === selected), [nodes, selected]);
  const under = ({ nativeEvent }: MouseEvent) => cellAt(layout, nativeEvent.offsetX, nativeEvent.offsetY);
  function onKeyDown(event: KeyboardEvent) {
    const from = Math.max(pointed >= 0 ? pointed : selectedIndex, 0);
    const next = cellAfterKey(layout, from, event.key);
    if (next !== undefined) {
      flushSync(() => point(next));
      pointer.current?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter" || event.key === " ") onSelect(nodes[from]?.name);
    else if (event.key === "Escape") onSelect(undefined);
    else return;
    event.preventDefault();
  }

  const [pointedNode, pointedBox, selectedBox] = [nodes[pointed], layout.cells[pointed], layout.cells[selectedIndex]];
  return (
    <div className={classes.card}>
      <div ref={frame} className={classes.map}>
        {width > 0 && (
          <>
            <canvas
              ref={canvas}
              // oxlint-disable-next-line jsx-a11y/no-interactive-element-to-noninteractive-role -- so that screen readers pass the arrow keys on
              role="application"
              tabIndex={0}
              aria-label={t("heatmap.canvas")}
              style={{ width: layout.width, height: layout.height, cursor: pointedNode && "pointer" }}
              onMouseMove={(event) => point(under(event))}
              onMouseLeave={() => point(-1)}
              onClick={(event) => onSelect(nodes[under(event)]?.name)}
              onFocus={() => pointed < 0 && point(Math.max(selectedIndex, 0))}
              onBlur={() => point(-1)}
              onKeyDown={onKeyDown}
            />
            <GroupHeaders groups={groups} layout={layout} resource={resource} />
            {selectedBox && <div className={classes.selected} style={placeAt(selectedBox)} />}
            {pointedBox && <div ref={pointer} className={classes.pointed} style={placeAt(pointedBox)} />}
          </>
        )}
        <div aria-live="polite">
          {pointedNode && pointedBox && (
            <div role="tooltip" className={classes.tooltip} style={placeTooltip(pointedBox, layout)}>
              <b className="mono">{pointedNode.name}</b>
              <NodeFigures node={pointedNode} resource={resource} />
            </div>
          )}
        </div>
      </div>
    </div>
  );
}

function placeAt({ x, y, width, height }: Box) {
  return { left: x, top: y, width, height };
}

function placeTooltip(box: Box, layout: Layout) {
  const vertical = box.y > 200 ? { bottom: layout.height - box.y + 8 } : { top: box.y + box.height + 8 };
  return { left: Math.min(box.x, layout.width - TOOLTIP_WIDTH), width: TOOLTIP_WIDTH, ...vertical };
}

interface GroupHeadersProps {
  groups: HeatmapGroup[];
  layout: Layout;
  resource: string;
}

const GroupHeaders = memo(function GroupHeaders({ groups, layout, resource }: GroupHeadersProps) {
  const { t } = useTranslation();
  return (
    <ul aria-label={t("heatmap.groups")}>
      {groups.map((group, index) => {
        const { x, y, width } = layout.blocks[index]!;
        return (
          <li key={group.name} className={classes.group} style={{ left: x, top: y, width }}>
            <b className="clip" title={group.name}>
              {group.name || t("heatmap.noLabel")}
            </b>{" "}
            <b className="number">{describeShare(group)}</b>{" "}
            <small className="clip">{describeUsage(resource, group)}</small>{" "}
            <small className="number">{t("common.nodes", { count: group.nodes.length })}</small>
            <Meter share={shareOf(group)} color="var(--muted)" />
          </li>
        );
      })}
    </ul>
  );
});
