import { useTranslation } from "react-i18next";

import type { PluginInfluence, PodCount, ProfileInfluence } from "../api/schema";
import { formatNumber, formatPercent } from "../lib/format";
import { pluginColor } from "../lib/pluginColor";
import { useRun } from "../run/useRun";
import { type Column, DataTable } from "../ui/DataTable";
import { Meter, PluginLabel, PodLink } from "../ui/Labels";
import { Panel, PanelNote } from "../ui/Panel";
import classes from "./Weights.module.css";

const COUNTS = ["decided", "overturned", "no_effect"] as const;

export function ProfilePanel({ profile }: { profile: ProfileInfluence }) {
  const { t } = useTranslation();
  const { scored, ties } = profile;
  const plugins = profile.plugins.toSorted(
    (a, b) => b.decided.count - a.decided.count || a.no_effect.count - b.no_effect.count,
  );
  const columns: Column<PluginInfluence>[] = [
    { id: "plugin", label: t("pod.scores.plugin"), width: 270, cell: (row) => <PluginLabel plugin={row.plugin} /> },
    { id: "weight", label: t("pod.scores.weight"), width: 70, cell: (row) => `×${formatNumber(row.weight)}` },
    ...COUNTS.map((id) => ({
      id,
      label: t(`weights.counts.${id}.name`),
      cell: (row: PluginInfluence) => (
        <Count pods={row[id]} of={scored} color={id === "no_effect" ? undefined : pluginColor(row.plugin)} />
      ),
    })),
  ];
  return (
    <Panel title={profile.profile} hint={t("weights.scored", { count: scored })}>
      <div className={classes.summary}>
        <div aria-hidden className={classes.shares}>
          {plugins.map(({ plugin, decided }) => (
            <Share key={plugin} name={plugin} share={decided.count / scored} color={pluginColor(plugin)} />
          ))}
          <Share name={t("weights.counts.ties.name")} share={ties.count / scored} />
        </div>
        <p className={classes.ties}>
          <b>{t("weights.ties", { count: ties.count, share: formatPercent(ties.count / scored) })}</b>
          <Examples pods={ties} />
        </p>
      </div>
      <DataTable label={t("weights.table", { profile: profile.profile })} columns={columns} rows={plugins} />
    </Panel>
  );
}

function Share({ name, share, color }: { name: string; share: number; color?: string }) {
  const text = `${name} ${formatPercent(share)}`;
  return (
    share > 0 && (
      <i title={text} data-tie={!color} style={{ width: `${100 * share}%`, backgroundColor: color }}>
        {share >= 0.04 && <span className="clip">{share >= 0.2 ? text : formatPercent(share)}</span>}
      </i>
    )
  );
}

function Count({ pods, of, color }: { pods: PodCount; of: number; color?: string }) {
  return (
    <div className={classes.count}>
      <b className={pods.count ? "number" : "number muted"}>{formatNumber(pods.count)}</b>
      <span className="number muted">{formatPercent(pods.count / of)}</span>
      <Meter share={pods.count / of} color={color} />
      <Examples pods={{ ...pods, examples: pods.examples.slice(0, 1) }} />
    </div>
  );
}

function Examples({ pods }: { pods: PodCount }) {
  const { t } = useTranslation();
  const run = useRun();
  return (
    <span className={`clip ${classes.examples}`}>
      {pods.count > 0 && <span className="muted">{t("weights.suchAs")}</span>}
      {pods.examples.map((pod) => (
        <PodLink key={pod} runId={run.id} pod={pod} />
      ))}
    </span>
  );
}

export function Definitions({ unscored }: { unscored: number }) {
  const { t } = useTranslation();
  return (
    <Panel title={t("weights.definitions")}>
      <dl className={classes.definitions}>
        {[...COUNTS, "ties" as const].map((id) => (
          <div key={id}>
            <dt>{t(`weights.counts.${id}.name`)}</dt>
            <dd className="muted">{t(`weights.counts.${id}.meaning`)}</dd>
          </div>
        ))}
      </dl>
      <PanelNote>
        {t("weights.counted")} {unscored > 0 && t("weights.unscored", { count: unscored })}
      </PanelNote>
    </Panel>
  );
}
