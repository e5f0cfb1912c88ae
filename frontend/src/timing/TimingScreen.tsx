import { useTranslation } from "react-i18next";

import type { StageTime } from "../api/schema";
import { formatPercent, formatRounded, formatSeconds } from "../lib/format";
import { pluginColor } from "../lib/pluginColor";
import { useTitle } from "../lib/useTitle";
import { useRun } from "../run/useRun";
import { type Column, DataTable } from "../ui/DataTable";
import { Heading } from "../ui/Heading";
import { Meter, PluginLabel } from "../ui/Labels";
import { Panel } from "../ui/Panel";
import { Empty } from "../ui/States";
import classes from "./Timing.module.css";

const GOAL_PODS_PER_SECOND = 100;
const GOAL_P99_SECONDS = 0.1;

export function TimingScreen() {
  const { t } = useTranslation();
  const { timing, snapshot_name } = useRun();
  useTitle(t("timing.title"), snapshot_name);
  return (
    <div className="stack">
      <Heading title={t("timing.title")}>
        <p className="muted">{t("timing.lead")}</p>
      </Heading>
      {timing.pods_per_second > 0 ? (
        <div className={classes.columns}>
          <Figures />
          <Stages stages={timing.stages} />
        </div>
      ) : (
        <Empty title={t("timing.none")} hint={t("timing.noneHint")} />
      )}
    </div>
  );
}

function Figures() {
  const { t } = useTranslation();
  const { timing, summary } = useRun();
  const figures = [
    [
      t("timing.throughput"),
      t("timing.podsPerSecond", { amount: formatRounded(timing.pods_per_second) }),
      t("timing.throughputGoal", { goal: GOAL_PODS_PER_SECOND, nodes: t("common.nodes", { count: summary.nodes }) }),
    ],
    [t("timing.p50"), formatSeconds(timing.p50_seconds), t("timing.p50Note")],
    [
      t("timing.p99"),
      formatSeconds(timing.p99_seconds),
      t("timing.p99Goal", { goal: formatSeconds(GOAL_P99_SECONDS) }),
    ],
    [
      t("timing.total"),
      formatSeconds(timing.schedule_seconds),
      t("timing.totalNote", { load: formatSeconds(timing.load_seconds) }),
    ],
  ];
  return (
    <dl className={classes.figures}>
      {figures.map(([name, value, note]) => (
        <div key={name}>
          <dt className="eyebrow">{name}</dt>
          <dd className={classes.value}>{value}</dd>
          <dd className="muted">{note}</dd>
        </div>
      ))}
    </dl>
  );
}

function Stages({ stages }: { stages: StageTime[] }) {
  const { t } = useTranslation();
  const sum = (some: StageTime[]) => some.reduce((seconds, stage) => seconds + stage.seconds, 0);
  const total = sum(stages);
  const longest = Math.max(...stages.map((stage) => stage.seconds));
  const rows = [...new Set(stages.map((stage) => stage.extension_point))].flatMap((point) => {
    const ofPoint = stages.filter((stage) => stage.extension_point === point).toSorted((a, b) => b.seconds - a.seconds);
    return ofPoint.map((stage, index) => ({ ...stage, pointSeconds: index === 0 ? sum(ofPoint) : undefined }));
  });
  const columns: Column<(typeof rows)[number]>[] = [
    {
      id: "point",
      label: t("timing.point"),
      width: 180,
      cell: (row) =>
        row.pointSeconds !== undefined && (
          <>
            <b>{row.extension_point}</b> <span className="muted">{formatSeconds(row.pointSeconds)}</span>
          </>
        ),
    },
    { id: "plugin", label: t("timing.plugin"), width: 260, cell: (row) => <PluginLabel plugin={row.plugin} /> },
    { id: "time", label: t("timing.time"), width: 80, numeric: true, cell: (row) => formatSeconds(row.seconds) },
    {
      id: "share",
      label: t("timing.share"),
      width: 60,
      numeric: true,
      cell: (row) => formatPercent(row.seconds / total),
    },
    { id: "bar", label: "", cell: (row) => <Meter share={row.seconds / longest} color={pluginColor(row.plugin)} /> },
  ];
  return (
    <Panel title={t("timing.stages")} hint={t("timing.stagesHint", { time: formatSeconds(total) })}>
      <DataTable label={t("timing.stages")} columns={columns} rows={rows} />
    </Panel>
  );
}
