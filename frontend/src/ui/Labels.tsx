import { type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import type { Outcome } from "../api/runs";
import { shortNodeName, splitPod, splitWorkload } from "../lib/names";
import { paths } from "../lib/paths";
import { pluginColor } from "../lib/pluginColor";
import { Breakable } from "./Breakable";
import { Icon } from "./Icon";
import classes from "./Labels.module.css";
import { OUTCOME_LOOKS } from "./outcomes";

export function OutcomeLabel({ outcome, children }: { outcome: Outcome; children?: ReactNode }) {
  const { t } = useTranslation();
  const { icon, color } = OUTCOME_LOOKS[outcome];
  const name = t(`outcome.${outcome}.name`);
  return (
    <span className={classes.outcome} style={{ color }}>
      <Icon name={icon} />
      {children} {name}
    </span>
  );
}

export function PluginLabel({ plugin, wrap }: { plugin: string; wrap?: boolean }) {
  return (
    <span className={classes.plugin} data-wrap={wrap}>
      <i style={{ background: pluginColor(plugin) }} />
      {wrap ? <Breakable parts={plugin.split(/(?<=[a-z])(?=[A-Z])/)} /> : plugin}
    </span>
  );
}

export function PodName({ pod }: { pod: string }) {
  const { namespace, name } = splitPod(pod);
  return (
    <span className="mono" title={pod}>
      <span className="muted">{namespace}/</span>
      {name}
    </span>
  );
}

export function PodLink({ runId, pod }: { runId: string; pod: string }) {
  return (
    <Link to={paths.pod(runId, pod)}>
      <PodName pod={pod} />
    </Link>
  );
}

export function NodeLink({ runId, node, short }: { runId: string; node: string; short?: boolean }) {
  return (
    <Link to={paths.heatmap(runId, { node })} title={node} className={`mono ${classes.quiet}`}>
      {short ? shortNodeName(node, 24) : node}
    </Link>
  );
}

/** Leads to the workload's pods. */
export function WorkloadLink({ runId, workload, outcome }: { runId: string; workload: string; outcome?: Outcome }) {
  const { kind, namespace, name } = splitWorkload(workload);
  return (
    <Link to={paths.run(runId, { workload, ...(outcome && { outcome }) })} className={classes.quiet}>
      <PodName pod={`${namespace}/${name}`} /> <span className={classes.kind}>{kind}</span>
    </Link>
  );
}

export function Tag({ children, color, title }: { children: ReactNode; color?: string; title?: string }) {
  return (
    <span className={classes.tag} style={{ color }} title={title}>
      {children}
    </span>
  );
}

export function FilterChip(props: { name: string; value: string; label?: string; onRemove: () => void }) {
  const { name, value, label, onRemove } = props;
  const { t } = useTranslation();
  return (
    <button className={classes.chip} aria-label={label ?? t("common.removeFilter", { name: value })} onClick={onRemove}>
      <span className="muted">{name}</span>
      <span className="clip">{value}</span>
      <Icon name="cross" size={12} />
    </button>
  );
}

export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }) {
  return (
    <dl className={classes.facts}>
      {facts
        .filter(([, value]) => value != null && value !== "")
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Meter({ share, color = "var(--faint)" }: { share: number; color?: string }) {
  return (
    <span className={classes.meter}>
      {share > 0 && <i style={{ width: `${Math.min(share, 1) * 100}%`, background: color }} />}
    </span>
  );
}
