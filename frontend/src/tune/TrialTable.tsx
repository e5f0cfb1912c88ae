import { useState } from "react";
import { useTranslation } from "react-i18next";

import { formatMetric, metricLabel } from "../proposals/metrics";
import { type Column, DataTable } from "../ui/DataTable";
import { Panel, PanelNote } from "../ui/Panel";
import type { Dot } from "./front";
import { KindLabel } from "./Marker";
import classes from "./Tune.module.css";
import { changesText } from "./words";

const FIRST_ROWS = 10;

interface TrialTableProps {
  dots: Dot[];
  metric: string;
  against: string;
  chosen: Dot;
  onChoose: (dot: Dot) => void;
}

export function TrialTable({ dots, metric, against, chosen, onChoose }: TrialTableProps) {
  const { t } = useTranslation();
  const [whole, setWhole] = useState(false);
  const figure = (name: string): Column<Dot> => ({
    id: name,
    label: metricLabel(name),
    width: 160,
    numeric: true,
    cell: ({ trial }) => formatMetric(name, trial.metrics[name]!),
  });
  const columns: Column<Dot>[] = [
    {
      id: "trial",
      label: t("tune.table.trial"),
      width: 100,
      cell: (dot) => (
        <button
          className={classes.link}
          aria-pressed={dot === chosen}
          onClick={() => {
            onChoose(dot);
            document.getElementById("trial")?.scrollIntoView({ block: "nearest" });
          }}
        >
          {t("tune.trial", { number: dot.trial.number })}
        </button>
      ),
    },
    { id: "kind", label: t("tune.table.kind"), width: 190, cell: (dot) => <KindLabel kind={dot.kind} /> },
    figure(metric),
    figure(against),
    { id: "runs", label: t("tune.table.seeds"), width: 70, numeric: true, cell: ({ trial }) => trial.runs },
    {
      id: "changes",
      label: t("tune.table.changes"),
      cell: ({ trial }) => <span title={changesText(trial.changes)}>{changesText(trial.changes)}</span>,
    },
  ];
  const isNotable = (dot: Dot) => dot === chosen || dot.onFront || dot.kind === "base" || dot.kind === "winner";
  const first = dots.filter((dot, index) => index < FIRST_ROWS || isNotable(dot));
  return (
    <Panel title={t("tune.table.title")} hint={t("tune.table.hint")}>
      <DataTable label={t("tune.table.title")} columns={columns} rows={whole ? dots : first} />
      {first.length < dots.length && (
        <PanelNote>
          <button className={classes.link} onClick={() => setWhole(!whole)}>
            {whole ? t("common.showFewer") : t("common.showAll", { count: dots.length })}
          </button>
        </PanelNote>
      )}
    </Panel>
  );
}
