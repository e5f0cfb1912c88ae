import { t } from "i18next";

import type { HeatmapReplicas, SpreadSkew } from "../api/schema";
import { formatNumber } from "../lib/format";
import { Icon } from "../ui/Icon";
import { Meter } from "../ui/Labels";
import { Panel, PanelBody, PanelNote } from "../ui/Panel";
import { highestEver, range, sum, valuesAt } from "./series";
import classes from "./Side.module.css";

const DOMAINS_LISTED = 8;

const skewAt = (constraint: SpreadSkew, step: number) => valuesAt(constraint.skew, step)[0]!;

function describeKind({ required, applied, default: byDefault }: SpreadSkew): string {
  const kind = t(!applied ? "heatmap.spread.off" : required ? "heatmap.spread.required" : "heatmap.spread.preferred");
  return byDefault ? `${t("heatmap.spread.default")} · ${kind}` : kind;
}

function describeVerdict(constraint: SpreadSkew, step: number): string {
  if (constraint.domains.length === 0) return t("heatmap.spread.noDomains");
  const numbers = { skew: skewAt(constraint, step), most: constraint.max_skew };
  return t(numbers.skew > numbers.most ? "heatmap.spread.above" : "heatmap.spread.within", numbers);
}

export function describeSkew(constraint: SpreadSkew, step: number): string {
  return `${describeVerdict(constraint, step)} (${describeKind(constraint)})`;
}

export function SpreadPanel({ workload, step }: { workload: HeatmapReplicas; step: number }) {
  const placed = sum(valuesAt(workload.replicas, step));
  return (
    <Panel title={t("heatmap.spread.title")} hint={t("heatmap.spread.placed", { placed, count: workload.pods })}>
      <PanelBody>
        {workload.constraints.map((constraint, index) => (
          <Constraint key={index} constraint={constraint} step={step} />
        ))}
        {workload.constraints.length === 0 && <p className="muted">{t("heatmap.spread.none")}</p>}
      </PanelBody>
      {workload.constraints.length > 0 && (
        <PanelNote>{t("heatmap.spread.note", { pod: workload.newest_pod })}</PanelNote>
      )}
    </Panel>
  );
}

function Constraint({ constraint, step }: { constraint: SpreadSkew; step: number }) {
  const { domains, min_domains, selector } = constraint;
  const counts = valuesAt(constraint.counts, step);
  const tallest = Math.max(highestEver(constraint.counts), 1);
  const above = skewAt(constraint, step) > constraint.max_skew;
  const color = !above ? "var(--good)" : constraint.required ? "var(--bad)" : "var(--warn)";
  const order = range(domains.length);
  const few = domains.length <= DOMAINS_LISTED;
  order.sort((a, b) => (few ? domains[a]!.localeCompare(domains[b]!) : counts[b]! - counts[a]!));
  return (
    <div role="group" aria-label={constraint.topology_key} className={classes.constraint}>
      <div className="mono clip" title={constraint.topology_key}>
        {constraint.topology_key}
      </div>
      <b className="row" style={{ color: domains.length > 0 ? color : undefined }}>
        <Icon name={domains.length === 0 ? "info" : above ? "warning" : "check"} />
        {describeVerdict(constraint, step)}
      </b>
      <small className="muted">{describeKind(constraint)}</small>
      <ul className={classes.bars}>
        {(few ? order : [order[0]!, order.at(-1)!]).map((domain) => (
          <li key={domain}>
            <span className="clip" title={domains[domain]}>
              {domains[domain]}
            </span>{" "}
            <Meter share={counts[domain]! / tallest} color="var(--muted)" />
            <span className="number">{formatNumber(counts[domain]!)}</span>
          </li>
        ))}
      </ul>
      {!few && <small className="muted">{t("heatmap.spread.extremes", { count: domains.length })}</small>}
      {domains.length > 0 && domains.length < min_domains && (
        <small>{t("heatmap.spread.tooFew", { count: domains.length, least: min_domains })}</small>
      )}
      <small className="muted">{t("heatmap.spread.selector", { selector })}</small>
    </div>
  );
}
