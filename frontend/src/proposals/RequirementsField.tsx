import { ActionIcon, Autocomplete, Button, Input, NativeSelect, TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";

import { Icon } from "../ui/Icon";
import { formatMetric, isMetric, METRIC_NAMES, metricLabel, unitOf } from "./metrics";

const SIGNS = { "<=": "≤", "<": "<", "==": "=", ">=": "≥", ">": ">", "!=": "≠" };
const EXPRESSION = /^\s*(\w+)\s*(<=|>=|==|!=|<|>)\s*(.*)$/;
const USUAL = ["unschedulable", "preempted", "zone_skew", "nodes_used"];

interface RequirementsFieldProps {
  /** Expressions such as `unschedulable<=base`. */
  value: string[];
  onChange: (value: string[]) => void;
  description?: string;
}

export function RequirementsField({ value, onChange, description }: RequirementsFieldProps) {
  const { t } = useTranslation();
  const next = USUAL.find((metric) => !value.some((each) => each.startsWith(metric))) ?? USUAL[0];
  return (
    <div role="group" aria-label={t("proposals.requirements.title")} className="stack" style={{ gap: 6 }}>
      <Input.Wrapper size="xs" labelElement="div" label={t("proposals.requirements.title")} description={description} />
      {value.map((expression, index) => (
        <div key={index} className="row">
          <Parts expression={expression} onChange={(changed) => onChange(value.with(index, changed))} />
          <ActionIcon
            aria-label={t("proposals.requirements.remove", { expression })}
            onClick={() => onChange(value.toSpliced(index, 1))}
          >
            <Icon name="cross" />
          </ActionIcon>
        </div>
      ))}
      <div>
        <Button leftSection={<Icon name="plus" />} onClick={() => onChange([...value, `${next}<=base`])}>
          {t("proposals.requirements.add")}
        </Button>
      </div>
    </div>
  );
}

function Parts({ expression, onChange }: { expression: string; onChange: (expression: string) => void }) {
  const { t } = useTranslation();
  const [, metric = "", sign, limit = ""] = EXPRESSION.exec(expression) ?? [];
  if (!isMetric(metric)) {
    // It came from an address. The server will say what is wrong with it.
    const label = t("proposals.requirements.expression");
    return (
      <TextInput flex={1} aria-label={label} value={expression} onChange={({ target }) => onChange(target.value)} />
    );
  }
  const isScaled = ["share", "bytes"].includes(unitOf(metric)) && limit !== "" && Number.isFinite(Number(limit));
  return (
    <>
      <NativeSelect
        flex={1}
        aria-label={t("proposals.metrics.metric")}
        data={METRIC_NAMES.map((name) => ({ value: name, label: metricLabel(name) }))}
        value={metric}
        onChange={({ target }) => onChange(`${target.value}${sign}${limit}`)}
      />
      <NativeSelect
        w={54}
        aria-label={t("proposals.requirements.sign")}
        data={Object.entries(SIGNS).map(([name, label]) => ({ value: name, label }))}
        value={sign}
        onChange={({ target }) => onChange(`${metric}${target.value}${limit}`)}
      />
      <Autocomplete
        w={isScaled ? 128 : 96}
        aria-label={t("proposals.requirements.limit")}
        placeholder="base"
        data={limit === "base" ? [] : ["base"]}
        value={limit}
        rightSectionWidth={isScaled ? 58 : undefined}
        rightSection={isScaled && <small className="muted clip">{formatMetric(metric, Number(limit))}</small>}
        onChange={(text) => onChange(`${metric}${sign}${text.replaceAll(/[\s<=>]/g, "")}`)}
      />
    </>
  );
}
