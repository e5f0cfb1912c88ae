import { NativeSelect } from "@mantine/core";
import { useTranslation } from "react-i18next";

import { argsOf, type Constraint, constraintsOf, type SectionProps, unusedName } from "./document";
import { Field, NumberField, Rows, Section } from "./fields";

const CHOICES = ["builtIn", "none", "own"] as const;
const KEYS = ["kubernetes.io/hostname", "topology.kubernetes.io/zone", "topology.kubernetes.io/region"];
const PLUGIN = "PodTopologySpread";

export function SpreadingSection({ profile, edit, constraints }: SectionProps & { constraints: Constraint[] }) {
  const { t } = useTranslation();
  const listed = constraints.length > 0 ? "own" : "none";
  const choice = profile.spreading === "System" ? "builtIn" : listed;
  const choose = (next: string) =>
    edit((stated) => {
      const args = argsOf(stated, PLUGIN);
      args.defaultingType = next === "builtIn" ? "System" : "List";
      if (next === "builtIn") delete args.defaultConstraints;
      else args.defaultConstraints = next === "own" ? [nextConstraint([])] : [];
    });
  return (
    <Section title={t("editor.spreading.title")} hint={t("editor.spreading.hint")}>
      <NativeSelect
        aria-label={t("editor.spreading.title")}
        data={CHOICES.map((value) => ({ value, label: t(`editor.spreading.choices.${value}`) }))}
        value={choice}
        onChange={({ target }) => void choose(target.value)}
      />
      {choice === "own" && (
        <>
          <Rows
            labels={["topologyKey", "maxSkew", "whenUnsatisfiable"]}
            rows={constraints}
            edit={(alter) => edit((stated) => alter(constraintsOf(stated)))}
            addLabel={t("editor.spreading.add")}
            add={(rows) => rows.push(nextConstraint(rows))}
            cells={(row, set, label) => [
              <Field
                key={0}
                aria-label={label(0)}
                w={240}
                value={row.topologyKey}
                onCommit={(topologyKey) => set({ topologyKey })}
              />,
              <NumberField
                key={1}
                aria-label={label(1)}
                value={row.maxSkew}
                onCommit={(maxSkew) => set({ maxSkew })}
              />,
              <NativeSelect
                key={2}
                aria-label={label(2)}
                data={["ScheduleAnyway", "DoNotSchedule"]}
                value={row.whenUnsatisfiable}
                onChange={({ target }) => void set({ whenUnsatisfiable: target.value })}
              />,
            ]}
          />
          <p className="muted">{t("editor.spreading.caveat")}</p>
        </>
      )}
    </Section>
  );
}

function nextConstraint(constraints: Constraint[]): Constraint {
  const taken = constraints.map(({ topologyKey }) => topologyKey);
  return { topologyKey: unusedName(KEYS, taken), maxSkew: 1, whenUnsatisfiable: "ScheduleAnyway" };
}
