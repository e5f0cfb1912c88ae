import { Autocomplete, Button, Checkbox, Group, NativeSelect, NumberInput, SimpleGrid } from "@mantine/core";
import { useSetState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";

import { api, unwrap } from "../api/client";
import type { Search, SearchOptions } from "../api/schema";
import { formatList } from "../lib/format";
import { paths } from "../lib/paths";
import { useView } from "../lib/useView";
import { configLabel } from "../proposals/ConfigLink";
import { isMetric, METRIC_NAMES, metricLabel } from "../proposals/metrics";
import { RequirementsField } from "../proposals/RequirementsField";
import { ConfigPicker, useConfigChoice } from "../snapshots/ConfigPicker";
import { Problem } from "../ui/States";
import { usualDirection } from "./front";

const DIRECTIONS = ["minimize", "maximize"] as const;

interface SearchFormProps {
  snapshot: string;
  options: SearchOptions;
  /** The search whose terms the form starts from. */
  like?: Search;
}

export function SearchForm({ snapshot, options, like }: SearchFormProps) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const view = useView();
  const base = useConfigChoice(like?.base ?? view.get("base"));
  const [form, change] = useSetState({
    metric: like && isMetric(like.metric) ? like.metric : "nodes_used",
    direction: like?.direction ?? "minimize",
    requirements: (like?.requirements ?? ["unschedulable<=base"]).filter(
      (each) => !options.requirements.includes(each),
    ),
    budget: like?.budget ?? options.default_budget,
    profile: like?.profile ?? view.get("profile") ?? "",
    allow_plugins: like?.allow_plugins ?? [],
  });
  const start = useMutation({
    mutationFn: async () => {
      const body = { ...form, snapshot, base: await base.store(), profile: form.profile || undefined };
      return unwrap(api.POST("/api/v1/searches/", { body }));
    },
    onSuccess: (search) => navigate(paths.search(search.id)),
  });

  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        start.mutate();
      }}
    >
      <div>
        <SimpleGrid cols={2} spacing="sm">
          <NativeSelect
            label={t("proposals.metrics.metric")}
            data={METRIC_NAMES.map((value) => ({ value, label: metricLabel(value) }))}
            value={form.metric}
            onChange={({ target: { value, selectedIndex } }) =>
              change({ metric: METRIC_NAMES[selectedIndex], direction: usualDirection(value) })
            }
          />
          <NativeSelect
            label={t("tune.goal")}
            data={DIRECTIONS.map((value) => ({ value, label: t(`tune.directions.${value}`) }))}
            value={form.direction}
            onChange={({ target }) => change({ direction: DIRECTIONS[target.selectedIndex] })}
          />
        </SimpleGrid>
        <p className="muted" style={{ marginTop: 4, fontSize: 12 }}>
          {t(`metrics.${form.metric}.meaning`)}
        </p>
      </div>
      <RequirementsField
        value={form.requirements}
        onChange={(requirements) => change({ requirements })}
        description={
          options.requirements.length
            ? t("tune.clusterRequires", { list: formatList(options.requirements) })
            : undefined
        }
      />
      <ConfigPicker
        choice={base}
        label={t("tune.base")}
        withoutEditor
        automatic={configLabel(null, options.base_name)}
      />
      <SimpleGrid cols={2} spacing="sm">
        <NumberInput
          label={t("tune.budget")}
          description={t("tune.budgetHint", { least: options.least_budget, most: options.most_budget })}
          inputWrapperOrder={["label", "input", "description"]}
          allowDecimal={false}
          allowNegative={false}
          hideControls
          defaultValue={form.budget}
          onChange={(budget) => change({ budget: Number(budget) })}
        />
        <Autocomplete
          label={t("newRun.profile")}
          placeholder={t("newRun.profileDefault")}
          data={base.profiles}
          value={form.profile}
          onChange={(profile) => change({ profile })}
        />
      </SimpleGrid>
      {options.extra_plugins.length > 0 && (
        <Checkbox.Group
          size="xs"
          label={t("tune.extraPlugins")}
          description={t("tune.extraPluginsHint")}
          value={form.allow_plugins}
          onChange={(allow_plugins) => change({ allow_plugins })}
        >
          {options.extra_plugins.map((plugin) => (
            <Checkbox key={plugin} mt={8} size="xs" value={plugin} label={plugin} />
          ))}
        </Checkbox.Group>
      )}
      {start.error && <Problem title={t("tune.startFailed")} cause={start.error.message} />}
      <Group justify="end">
        <Button type="submit" variant="filled" loading={start.isPending}>
          {t("tune.start")}
        </Button>
      </Group>
    </form>
  );
}
