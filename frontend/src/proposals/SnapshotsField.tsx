import { MultiSelect } from "@mantine/core";
import { useQueries, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import { snapshotQuery, snapshotsQuery } from "../api/snapshots";
import { formatTime } from "../lib/format";

export function useSnapshots(ids: string[]) {
  return useQueries({ queries: ids.map((id) => snapshotQuery(id)) }).flatMap(({ data }) => data ?? []);
}

/** One or more, all of one cluster. */
export function SnapshotsField({ value, onChange }: { value: string[]; onChange: (ids: string[]) => void }) {
  const { t } = useTranslation();
  const listed = useQuery(snapshotsQuery({ page: 1, page_size: 200 })).data;
  const chosen = useSnapshots(value);
  const others = (listed?.results ?? []).filter(
    ({ id, status, cluster }) =>
      status === "succeeded" && !value.includes(id) && chosen.every((each) => each.cluster === cluster),
  );
  return (
    <MultiSelect
      size="xs"
      searchable
      hidePickedOptions
      label={t("proposals.new.snapshots")}
      description={
        listed?.count === 0 ? <Link to="/">{t("proposals.new.noSnapshots")}</Link> : t("proposals.new.snapshotsHint")
      }
      placeholder={value.length === 0 ? t("proposals.new.chooseSnapshot") : undefined}
      nothingFoundMessage={t("proposals.new.noOtherSnapshot")}
      data={[...chosen, ...others].map(({ id, name, created_at }) => ({
        value: id,
        label: `${name} · ${formatTime(created_at)}`,
      }))}
      value={value}
      onChange={onChange}
    />
  );
}
