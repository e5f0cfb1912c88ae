import { NativeSelect } from "@mantine/core";
import { useId } from "react";
import { useTranslation } from "react-i18next";

import type { DraftPoint, DraftProfile } from "../api/schema";
import { argsOf, type SectionProps, unusedName } from "./document";
import classes from "./Editor.module.css";
import { Field, NumberField, Rows, Section } from "./fields";
import { useHints } from "./queries";

const STRATEGIES = ["LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"] as const;
const RISING = [
  { utilization: 0, score: 0 },
  { utilization: 100, score: 10 },
];

export function StrategySection({ profile, edit }: SectionProps) {
  const { t } = useTranslation();
  const offered = useHints().data?.resources ?? [];
  const listId = useId();
  const change = (alter: (effective: DraftProfile) => unknown) =>
    edit((stated, effective) => {
      alter(effective);
      const { strategy: type, resources, shape } = effective;
      const curve = type === "RequestedToCapacityRatio" && { shape: shape.length > 0 ? shape : RISING };
      const scoringStrategy = { type, resources, ...(curve && { requestedToCapacityRatio: curve }) };
      Object.assign(argsOf(stated, "NodeResourcesFit"), { scoringStrategy });
    });
  const names = [...new Set(["cpu", "memory", ...offered, "ephemeral-storage", "example.com/device"])];
  return (
    <Section title={t("editor.strategy.title")} hint={t("editor.strategy.hint")}>
      <NativeSelect
        aria-label={t("editor.strategy.title")}
        data={STRATEGIES.map((value) => ({ value, label: t(`editor.strategy.types.${value}`) }))}
        value={profile.strategy}
        onChange={({ target: { value } }) => void change((effective) => Object.assign(effective, { strategy: value }))}
      />
      <datalist id={listId}>
        {offered.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </datalist>
      <div className={classes.pair}>
        <Rows
          labels={[t("editor.strategy.resource"), t("pod.scores.weight")]}
          rows={profile.resources}
          edit={(alter) => change(({ resources }) => alter(resources))}
          addLabel={t("editor.strategy.addResource")}
          add={(rows) =>
            rows.push({
              name: unusedName(
                names,
                rows.map(({ name }) => name),
              ),
              weight: 1,
            })
          }
          cells={(row, set, label) => [
            <Field
              key={0}
              aria-label={label(0)}
              list={listId}
              w={160}
              value={row.name}
              onCommit={(name) => set({ name })}
            />,
            <NumberField key={1} aria-label={label(1)} value={row.weight} onCommit={(weight) => set({ weight })} />,
          ]}
        />
        {profile.strategy === "RequestedToCapacityRatio" && (
          <Rows
            labels={[t("editor.strategy.utilization"), t("editor.strategy.score")]}
            rows={profile.shape}
            edit={(alter) =>
              change(({ shape }) => {
                alter(shape);
                shape.sort((a, b) => a.utilization - b.utilization);
              })
            }
            addLabel={t("editor.strategy.addPoint")}
            add={(rows) => rows.push(nextPoint(rows))}
            cells={(row, set, label) =>
              (["utilization", "score"] as const).map((field, column) => (
                <NumberField
                  key={field}
                  aria-label={label(column)}
                  value={row[field]}
                  onCommit={(value) => set({ [field]: value })}
                />
              ))
            }
          />
        )}
      </div>
    </Section>
  );
}

/** At the end if there is room, or else halfway along the last segment. */
function nextPoint(shape: DraftPoint[]): DraftPoint {
  const [before, last] = [shape.at(-2) ?? RISING[0]!, shape.at(-1)!];
  if (last.utilization < 100) return { utilization: 100, score: last.score };
  return {
    utilization: Math.floor((before.utilization + 100) / 2),
    score: Math.round((before.score + last.score) / 2),
  };
}
