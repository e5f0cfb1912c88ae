import { Button, Pagination } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

import { hasStatus } from "../api/client";
import { useView } from "../lib/useView";
import classes from "./Paged.module.css";
import { Empty, Loaded } from "./States";

export interface Paging {
  key: string;
  query: { page: number; page_size: number };
}

/** The page of a list, kept in the address under `key`. */
export function usePaging(key: string, pageSize: number): Paging {
  return { key, query: { page: useView().page(key), page_size: pageSize } };
}

interface PagedProps<Row> {
  paging: Paging;
  query: UseQueryResult<{ count: number; results: Row[] }>;
  empty: ReactNode;
  children: (rows: Row[]) => ReactNode;
}

export function Paged<Row>({ paging, query, empty, children }: PagedProps<Row>) {
  const { t } = useTranslation();
  const view = useView();
  const { page, page_size: size } = paging.query;
  const turnTo = (next: number) => view.set({ [paging.key]: next > 1 ? next : undefined });

  if (page > 1 && hasStatus(query.error, 404)) {
    return (
      <Empty title={t("common.pastLastPage")}>
        <Button onClick={() => turnTo(1)}>{t("common.firstPage")}</Button>
      </Empty>
    );
  }
  return (
    <Loaded query={query}>
      {({ count, results }) => (
        <>
          <div aria-busy={query.isPlaceholderData} className={classes.rows}>
            {count ? children(results) : empty}
          </div>
          {count > size && (
            <footer className={classes.footer}>
              {t("common.range", { first: (page - 1) * size + 1, last: Math.min(page * size, count), count })}
              <Pagination
                size="sm"
                gap={2}
                classNames={{ control: classes.control }}
                total={Math.ceil(count / size)}
                value={page}
                onChange={turnTo}
                getItemProps={(item) => ({ "aria-label": t("common.page", { page: item }) })}
                getControlProps={(control) => ({
                  "aria-label": t(control === "next" ? "common.nextPage" : "common.previousPage"),
                })}
              />
            </footer>
          )}
        </>
      )}
    </Loaded>
  );
}
