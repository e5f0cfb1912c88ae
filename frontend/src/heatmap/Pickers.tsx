import { Autocomplete, NativeSelect } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";

import { allWorkloadsQuery } from "../api/heatmaps";
import { decisionsQuery, runningQuery, runQuery, runsQuery } from "../api/runs";
import { useView } from "../lib/useView";
import { useRun } from "../run/useRun";
import { Icon } from "../ui/Icon";
import { describeRun } from "./choice";

const OFFERED = 30;
const RUNS_OFFERED = 100;

/** What is being typed, or undefined while the box shows what is chosen. */
function useSearch() {
  const [draft, setDraft] = useState<string>();
  const [text] = useDebouncedValue(draft?.trim(), 150);
  return { draft, setDraft, query: { search: text || undefined, page_size: OFFERED }, enabled: draft !== undefined };
}

export function WorkloadPicker() {
  const search = useSearch();
  const found = useQuery({ ...allWorkloadsQuery(useRun().id, search.query), enabled: search.enabled });
  return <Picker subject="workload" search={search} options={found.data?.results.map((each) => each.workload) ?? []} />;
}

export function PodPicker() {
  const { id } = useRun();
  const search = useSearch();
  const decided = useQuery({ ...decisionsQuery(id, search.query), enabled: search.enabled });
  const running = useQuery({ ...runningQuery(id, search.query), enabled: search.enabled });
  const pods = [...(decided.data?.results ?? []), ...(running.data?.results ?? [])].map(({ pod }) => pod);
  return <Picker subject="pod" search={search} options={[...new Set(pods)]} />;
}

interface PickerProps {
  subject: "pod" | "workload";
  search: ReturnType<typeof useSearch>;
  options: string[];
}

function Picker({ subject, search: { draft, setDraft }, options }: PickerProps) {
  const { t } = useTranslation();
  const view = useView();
  const chosen = view.get(subject);
  return (
    <Autocomplete
      label={t(`heatmap.${subject}.label`)}
      w={300}
      placeholder={chosen ?? t("heatmap.typeToSearch")}
      leftSection={<Icon name="search" />}
      comboboxProps={{ width: 420, position: "bottom-start", shadow: "md" }}
      data={options}
      filter={({ options: all }) => all} // The server has searched.
      selectFirstOptionOnChange
      value={draft ?? chosen ?? ""}
      onChange={setDraft}
      onFocus={() => setDraft("")}
      onBlur={() => setDraft(undefined)}
      onOptionSubmit={(value) => view.set({ [subject]: value })}
    />
  );
}

export function RunPicker() {
  const { t } = useTranslation();
  const run = useRun();
  const view = useView();
  const base = view.get("base");
  const siblings = useQuery(runsQuery({ snapshot: run.snapshot, page_size: RUNS_OFFERED })).data?.results ?? [];
  const recent = useQuery(runsQuery({ page_size: RUNS_OFFERED })).data?.results ?? [];
  const linked = useQuery({ ...runQuery(base ?? ""), enabled: Boolean(base) }).data ?? [];
  const runs = [...new Map([siblings, recent, linked].flat().map((each) => [each.id, each])).values()].filter(
    ({ id, status }) => status === "succeeded" && (id !== run.id || id === base),
  );
  const groups = [true, false].map((same) => ({
    group: t(same ? "heatmap.difference.thisSnapshot" : "heatmap.difference.otherSnapshots"),
    items: runs
      .filter(({ snapshot }) => (snapshot === run.snapshot) === same)
      .map((each) => ({ value: each.id, label: describeRun(each) })),
  }));
  return (
    <NativeSelect
      label={t("heatmap.difference.base")}
      w={300}
      data={[{ value: "", label: t("heatmap.difference.choose") }, ...groups.filter(({ items }) => items.length > 0)]}
      value={base ?? ""}
      onChange={({ target }) => view.set({ base: target.value })}
    />
  );
}
