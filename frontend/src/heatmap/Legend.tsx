import { useTranslation } from "react-i18next";

import type { HeatmapNode } from "../api/schema";
import { formatNumber, formatPercent, resourceName } from "../lib/format";
import { Panel, PanelBody } from "../ui/Panel";
import classes from "./Legend.module.css";
import { UsageMeter } from "./NodeFigures";
import { DARK_INK, histogram, shade, stateOf, usePalette } from "./scale";

const BINS = 20;

/** The colour scale, drawn as a histogram of the nodes, and the marks. */
export function Legend({ nodes, resource }: { nodes: HeatmapNode[]; resource: string }) {
  const { t } = useTranslation();
  const palette = usePalette();
  const counts = histogram(nodes, BINS);
  const tallest = Math.max(1, ...counts);
  const sum = (field: "requested" | "allocatable") => nodes.reduce((total, node) => total + node[field], 0);
  const marks = {
    overcommitted: {
      count: nodes.filter((node) => stateOf(node) === "overcommitted").length,
      style: { background: `linear-gradient(225deg, ${DARK_INK} 33%, ${palette.over} 0)` },
    },
    lacking: {
      count: nodes.filter((node) => stateOf(node) === "lacking").length,
      style: { border: `1px solid ${palette.outline}` },
    },
    cordoned: {
      count: nodes.filter((node) => node.cordoned).length,
      style: { background: "linear-gradient(135deg, var(--track) 44%, var(--text) 0 56%, var(--track) 0)" },
    },
  };
  return (
    <Panel title={t("heatmap.cluster")} hint={resourceName(resource)}>
      <PanelBody>
        <UsageMeter usage={{ requested: sum("requested"), allocatable: sum("allocatable") }} resource={resource} />
        <figure className={classes.scale}>
          <figcaption className="muted">{t("heatmap.legend")}</figcaption>
          <div className={classes.bins}>
            {counts.map((count, bin) => (
              <div
                key={bin}
                style={{ color: shade(palette, (bin + 0.5) / BINS).fill }}
                title={t("heatmap.bin", {
                  from: formatPercent(bin / BINS),
                  to: formatPercent((bin + 1) / BINS),
                  nodes: t("common.nodes", { count }),
                })}
              >
                {count > 0 && <i style={{ height: `${(100 * count) / tallest}%` }} />}
              </div>
            ))}
          </div>
          <div className={classes.ticks}>
            {[0, 0.5, 1].map((share) => (
              <span key={share}>{formatPercent(share)}</span>
            ))}
          </div>
        </figure>
        <ul className={classes.marks}>
          {(["overcommitted", "lacking", "cordoned"] as const).map((mark) => (
            <li key={mark} className={marks[mark].count ? undefined : "muted"}>
              <i style={marks[mark].style} />
              {t(`heatmap.${mark}`)} <span className="number">{formatNumber(marks[mark].count)}</span>
            </li>
          ))}
        </ul>
      </PanelBody>
    </Panel>
  );
}
