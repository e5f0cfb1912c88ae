import { useVirtualizer } from "@tanstack/react-virtual";
import { useMemo, useRef } from "react";
import { useTranslation } from "react-i18next";

import { formatNumber } from "../lib/format";
import { useView } from "../lib/useView";
import tableClasses from "../ui/DataTable.module.css";
import type { Column } from "./coloring";
import { compareNames } from "./grouping";
import classes from "./Heatmap.module.css";
import { NodeName } from "./NodeName";
import type { Table } from "./table";

const ROW_HEIGHT = 31;

/** `sort` in the address is a column's place, from 1, and negative for descending. */
export function NumbersTable({ table, byGroup }: { table: Table; byGroup: boolean }) {
  const { t } = useTranslation();
  const view = useView();
  const { rows } = table;
  const columns = useMemo(() => table.columns.filter(({ fileOnly }) => !fileOnly), [table]);
  const sort = Number(view.get("sort")) || 0;
  const sorted = useMemo(() => sortedBy(rows, columns[Math.abs(sort) - 1], Math.sign(sort)), [rows, columns, sort]);
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  const items = virtual.getVirtualItems();
  const label = t(byGroup ? "heatmap.views.groups" : "heatmap.views.nodes");
  const spacer = (height: number) => height > 0 && <tr aria-hidden style={{ height }} />;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- so that the keyboard can scroll it
    <div ref={scroller} role="group" aria-label={label} tabIndex={0} className={classes.scroller}>
      <table aria-label={label} aria-rowcount={rows.length + 1} className={tableClasses.table}>
        <thead>
          <tr aria-rowindex={1}>
            {columns.map((column, index) => {
              const direction = Math.abs(sort) === index + 1 ? Math.sign(sort) : 0;
              return (
                <th
                  key={index}
                  scope="col"
                  aria-sort={direction === 0 ? undefined : direction > 0 ? "ascending" : "descending"}
                  className={column.text ? undefined : "number"}
                  style={{ width: column.text ? undefined : columns.length > 8 ? narrowWidth(column) : 130 }}
                  title={column.label}
                >
                  <button onClick={() => view.set({ sort: (index + 1) * (-direction || (column.text ? 1 : -1)) })}>
                    {column.label.split("/").at(-1)}
                    <span aria-hidden>{direction === 0 ? "" : direction > 0 ? " ↑" : " ↓"}</span>
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {spacer(items[0]?.start ?? 0)}
          {items.map(({ index: row }) => (
            <tr key={row} aria-rowindex={row + 2}>
              {columns.map((column, index) => {
                const value = column.value(sorted[row]!);
                const text = typeof value === "number" ? (column.format ?? formatNumber)(value) : (value ?? "–");
                return (
                  <td key={index} className={column.text ? undefined : "number"} title={column.text ? text : undefined}>
                    {index === 0 && !byGroup ? <NodeName name={text} /> : text}
                  </td>
                );
              })}
            </tr>
          ))}
          {spacer(virtual.getTotalSize() - (items.at(-1)?.end ?? 0))}
        </tbody>
      </table>
    </div>
  );
}

/** Room for the header's longest word. */
function narrowWidth({ label }: Column): number {
  return Math.max(58, 20 + 7 * Math.max(...label.split(" ").map((word) => word.length)));
}

/** Rows without a value come last. */
function sortedBy(rows: number[][], column: Column | undefined, direction: number): number[][] {
  if (!column) return rows;
  return rows
    .map((nodes) => ({ nodes, value: column.value(nodes) }))
    .sort(({ value: a }, { value: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return direction * (column.text ? compareNames(String(a), String(b)) : Number(a) - Number(b));
    })
    .map(({ nodes }) => nodes);
}
