import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, useEffect, useId, useRef } from "react";
import { useTranslation } from "react-i18next";

import { formatNumber, formatSigned } from "../lib/format";
import { shortNodeName } from "../lib/names";
import { pluginColor } from "../lib/pluginColor";
import { Tag } from "../ui/Labels";
import { Empty } from "../ui/States";
import { lengthOf, type RankedNode } from "./ranking";
import classes from "./Scores.module.css";

const ROW_HEIGHT = 28;
const NAME_LENGTH = 28;
const ROWS_IN_VIEW = 7.5;

interface ScoreBarsProps {
  ranked: RankedNode[];
  search: string;
  selected: string;
  onSelect: (node: string) => void;
  own: { name: string | null; label: string };
  /** What to call the best nodes, if they need not be the pod's own. */
  leaderLabel?: string;
}

export function ScoreBars({ ranked, search, selected, onSelect, own, leaderLabel }: ScoreBarsProps) {
  const { t } = useTranslation();
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const shown = ranked.filter(({ node }) => node.name.includes(search));
  const longest = Math.max(1, ...ranked.map(lengthOf));
  const nameLength = Math.max(...ranked.map(({ node }) => shortNodeName(node.name, NAME_LENGTH).length));
  const current = shown.findIndex(({ node }) => node.name === selected);
  const rows = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  useEffect(() => {
    if (current >= 0) rows.scrollToIndex(current);
  }, [rows, current]);

  function move(event: KeyboardEvent) {
    const targets: Record<string, number> = {
      ArrowDown: current + 1,
      ArrowUp: current - 1,
      Home: 0,
      End: shown.length - 1,
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    if (shown[target]) onSelect(shown[target].node.name);
  }

  if (shown.length === 0) return <Empty title={t("pod.nodes.noMatch")} />;
  return (
    <div
      ref={scroller}
      role="listbox"
      tabIndex={0}
      aria-label={t("pod.scores.ranking")}
      aria-activedescendant={current >= 0 ? `${id}-${current}` : undefined}
      className={classes.ranking}
      style={{ maxHeight: ROWS_IN_VIEW * ROW_HEIGHT }}
      onKeyDown={move}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const { node, rank, gap, segments } = shown[index]!;
          return (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events -- the listbox takes the keys
            <div
              key={node.name}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === current}
              aria-posinset={index + 1}
              aria-setsize={shown.length}
              className={classes.option}
              style={{ top: start, height: ROW_HEIGHT }}
              onClick={() => onSelect(node.name)}
            >
              <span className="number muted">{formatNumber(rank)}</span>
              <span className={classes.name} style={{ width: `calc(${nameLength}ch + 76px)` }} title={node.name}>
                <span className="mono clip">{shortNodeName(node.name, NAME_LENGTH)}</span>
                {node.name === own.name ? (
                  <Tag color="var(--good)">{own.label}</Tag>
                ) : (
                  rank === 1 && leaderLabel && <Tag color="var(--accent)">{leaderLabel}</Tag>
                )}
              </span>
              <span aria-hidden className={classes.bar}>
                {segments.map(({ plugin, points }) => (
                  <i
                    key={plugin}
                    title={`${plugin}: ${formatNumber(points)}`}
                    style={{ width: `${(100 * points) / longest}%`, background: pluginColor(plugin) }}
                  >
                    <span>{formatNumber(points)}</span>
                  </i>
                ))}
              </span>
              <b className="number">{formatNumber(node.total ?? 0)}</b>
              <span className="number muted">{gap < 0 && formatSigned(gap)}</span>
            </div>
          );
        })}
      </div>
    </div>
  );
}
