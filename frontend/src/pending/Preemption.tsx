import { useTranslation } from "react-i18next";

import type { Preemption as Choice, PreemptionCandidate, Victim } from "../api/schema";
import { formatList, formatNumber } from "../lib/format";
import { useRun } from "../run/useRun";
import { type Column, DataTable } from "../ui/DataTable";
import { NodeLink, PodLink, Tag } from "../ui/Labels";
import { Panel, PanelBody, PanelNote } from "../ui/Panel";
import classes from "./Diagnosis.module.css";
import { formatRequests } from "./requests";
import { Sentence } from "./Sentence";

interface Row {
  candidate: PreemptionCandidate;
  victim: Victim;
  isFirst: boolean;
}

export function Preemption({ preemption }: { preemption: Choice }) {
  const { t } = useTranslation();
  const run = useRun();
  const about = { nodes: preemption.candidates.map(({ node }) => node) };
  const rows = preemption.candidates.flatMap((candidate) =>
    candidate.victims.map((victim, index) => ({ candidate, victim, isFirst: index === 0 })),
  );
  const columns: Column<Row>[] = [
    {
      id: "node",
      label: t("pending.preemption.node"),
      width: "17%",
      cell: ({ candidate, isFirst }) => isFirst && <NodeLink runId={run.id} node={candidate.node} />,
    },
    {
      id: "result",
      label: t("pending.preemption.result"),
      width: 170,
      cell: ({ candidate: { lost_on: lostOn }, isFirst }) =>
        isFirst &&
        (lostOn ? (
          <span className="muted">{t(`pending.preemption.lostOn.${lostOn}`)}</span>
        ) : (
          <Tag color="var(--violet)">{t("pending.preemption.chosen")}</Tag>
        )),
    },
    {
      id: "victim",
      label: t("pending.preemption.victim"),
      cell: ({ victim }) => <PodLink runId={run.id} pod={victim.pod} />,
    },
    {
      id: "priority",
      label: t("pending.preemption.priority"),
      width: 90,
      numeric: true,
      cell: ({ victim }) => formatNumber(victim.priority),
    },
    { id: "requests", label: t("pending.preemption.requests"), cell: ({ victim }) => formatRequests(victim.requests) },
    { id: "budget", label: t("pending.preemption.budget"), width: "15%", cell: (row) => <Budgets {...row} /> },
  ];
  return (
    <Panel
      title={t("pending.preemption.title")}
      hint={t("pending.preemption.candidates", { count: preemption.candidate_count })}
    >
      <PanelBody>
        <div>
          <p className={classes.message}>
            <Sentence text={preemption.message} about={about} />
          </p>
          {preemption.notes.map((note) => (
            <p key={note} className={classes.note}>
              <Sentence text={note} about={about} />
            </p>
          ))}
        </div>
      </PanelBody>
      <DataTable label={t("pending.preemption.table")} columns={columns} rows={rows} />
      <PanelNote>{t("pending.preemption.order")}</PanelNote>
    </Panel>
  );
}

function Budgets({ candidate, victim }: Row) {
  const { t } = useTranslation();
  const names = formatList(victim.budgets);
  return (
    <span title={names}>
      {victim.breaks_budget && (
        <Tag color="var(--bad)">{t(candidate.lost_on ? "pending.preemption.breaks" : "pending.preemption.broken")}</Tag>
      )}{" "}
      <span className="mono">{names}</span>
    </span>
  );
}
