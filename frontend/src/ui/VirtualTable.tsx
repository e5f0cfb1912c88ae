import { useDebouncedCallback, useDebouncedValue } from "@mantine/hooks";
import { useQueries, useQuery, type UseQueryOptions } from "@tanstack/react-query";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useRef } from "react";
import { useTranslation } from "react-i18next";

import { useView } from "../lib/useView";
import { type Column, DataCells, DataHeading } from "./DataTable";
import table from "./DataTable.module.css";
import paged from "./Paged.module.css";
import { Loaded } from "./States";
import classes from "./VirtualTable.module.css";

const PAGE_SIZE = 100;
const ROW_HEIGHT = 31;
const ROWS_IN_VIEW = 20;
const SETTLE_MS = 80;

interface Page<Row> {
  count: number;
  next: string | null;
  previous: string | null;
  results: Row[];
}

interface TableProps<Row, Key extends unknown[]> {
  label: string;
  columns: Column<Row>[];
  pageQuery: (page: { page: number; page_size: number }) => UseQueryOptions<Page<Row>, Error, Page<Row>, Key>;
}

/** A list of any length that scrolls as one table. It fetches the pages in view, and `row` in the address is its top. */
export function VirtualTable<Row, Key extends unknown[]>(props: TableProps<Row, Key> & { empty: ReactNode }) {
  const options = props.pageQuery({ page: 1, page_size: PAGE_SIZE });
  const query = useQuery(options);
  return (
    <Loaded query={query}>
      {(first) => (
        <div aria-busy={query.isPlaceholderData} className={paged.rows}>
          {first.count ? <Rows key={JSON.stringify(options.queryKey)} {...props} first={first} /> : props.empty}
        </div>
      )}
    </Loaded>
  );
}

function Rows<Row, Key extends unknown[]>(props: TableProps<Row, Key> & { first: Page<Row> }) {
  const { label, columns, pageQuery, first } = props;
  const { t } = useTranslation();
  const view = useView();
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: first.count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    initialOffset: (Math.min(view.page("row"), first.count) - 1) * ROW_HEIGHT,
    overscan: 10,
  });
  const shown = list.getVirtualItems();
  const [top, bottom] = [shown[0]?.index ?? 0, shown.at(-1)?.index ?? 0];
  const pages = [...new Set([pageOf(top), pageOf(bottom)])];
  // Dragging the scrollbar passes hundreds of pages that nobody reads.
  const [settled] = useDebouncedValue(pages.join(), SETTLE_MS);
  const fetched = useQueries({
    queries: pages.map((page) => ({ ...pageQuery({ page, page_size: PAGE_SIZE }), enabled: settled === pages.join() })),
  });
  const remember = useDebouncedCallback((row: number) => view.set({ row: row ? row + 1 : undefined }), 300);

  const rowAt = (index: number) =>
    (index < PAGE_SIZE ? first : fetched[pages.indexOf(pageOf(index))]?.data)?.results[index % PAGE_SIZE];
  const failed = fetched.find((page) => page.isError);
  const above = Math.round((list.scrollOffset ?? 0) / ROW_HEIGHT);
  return (
    <>
      <div
        ref={scroller}
        className={classes.scroller}
        style={{ maxHeight: (ROWS_IN_VIEW + 1) * ROW_HEIGHT }}
        onScroll={({ currentTarget }) => remember(Math.round(currentTarget.scrollTop / ROW_HEIGHT))}
      >
        <table aria-label={label} aria-rowcount={first.count + 1} className={table.table}>
          <DataHeading columns={columns} />
          <Gap rows={top} />
          <tbody>
            {shown.map(({ index }) => {
              const row = rowAt(index);
              return (
                <tr key={index} aria-rowindex={index + 2}>
                  {row ? (
                    <DataCells columns={columns} row={row} />
                  ) : (
                    <td colSpan={columns.length} className="muted">
                      {t("common.loading")}
                    </td>
                  )}
                </tr>
              );
            })}
          </tbody>
          <Gap rows={first.count - bottom - 1} />
        </table>
      </div>
      {failed && <Loaded query={failed}>{() => null}</Loaded>}
      <footer className={paged.footer}>
        {t("common.range", { first: above + 1, last: Math.min(above + ROWS_IN_VIEW, first.count), count: first.count })}
      </footer>
    </>
  );
}

function pageOf(index: number): number {
  return Math.floor(index / PAGE_SIZE) + 1;
}

function Gap({ rows }: { rows: number }) {
  return <tbody aria-hidden style={{ display: "block", height: rows * ROW_HEIGHT }} />;
}
