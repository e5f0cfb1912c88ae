import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import type { Search } from "../api/schema";
import { formatTime } from "../lib/format";
import { paths } from "../lib/paths";
import { formatMetric } from "../proposals/metrics";
import { JobStatus } from "../snapshots/JobStatus";
import { type Column, DataTable } from "../ui/DataTable";
import { Tag } from "../ui/Labels";
import { Paged, usePaging } from "../ui/Paged";
import { Panel } from "../ui/Panel";
import { Empty } from "../ui/States";
import { searchesQuery } from "./queries";
import { goalText } from "./words";

const COLORS = {
  improved: "var(--good)",
  requirements_met: "var(--good)",
  no_gain: undefined,
  requirements_unmet: "var(--bad)",
};

export function Finding({ search }: { search: Search }) {
  const { t } = useTranslation();
  const finding = search.result?.finding;
  return finding ? <Tag color={COLORS[finding]}>{t(`tune.findings.${finding}`)}</Tag> : <JobStatus job={search} />;
}

export function SearchList({ snapshot }: { snapshot: string }) {
  const { t } = useTranslation();
  const paging = usePaging("page", 10);
  const query = useQuery(searchesQuery({ snapshot, ...paging.query }));
  const columns: Column<Search>[] = [
    {
      id: "goal",
      label: t("tune.goal"),
      cell: (search) => <Link to={paths.search(search.id)}>{goalText(search)}</Link>,
    },
    {
      id: "result",
      label: t("tune.result"),
      width: 230,
      cell: (search) => (
        <span className="row">
          <Finding search={search} />
          {!!search.result?.winner &&
            [search.result.base_value, search.result.value]
              .map((each) => formatMetric(search.metric, each))
              .join(" → ")}
        </span>
      ),
    },
    { id: "started", label: t("tune.started"), width: 175, cell: (search) => formatTime(search.created_at) },
  ];
  return (
    <Panel title={t("tune.earlier")}>
      <Paged paging={paging} query={query} empty={<Empty title={t("tune.noEarlier")} />}>
        {(rows) => <DataTable label={t("tune.earlier")} columns={columns} rows={rows} />}
      </Paged>
    </Panel>
  );
}
