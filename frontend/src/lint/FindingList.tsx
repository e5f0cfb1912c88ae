import { useState } from "react";
import { useTranslation } from "react-i18next";

import type { Finding } from "../api/schema";
import { formatList, formatNumber } from "../lib/format";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";
import classes from "./Findings.module.css";

export const LOOKS = {
  error: { icon: "blocked", color: "var(--bad)" },
  warning: { icon: "warning", color: "var(--warn)" },
  info: { icon: "info", color: "var(--muted)" },
} as const;

const FIRST_FEW = 5;
const NAMED_NODES = 4;

type Group = [Finding, ...Finding[]];

interface FindingListProps {
  findings: Finding[];
  /** By code, how many more the server left out. */
  omitted?: Record<string, number>;
  /** Whether the group that begins with this finding starts unfolded. */
  opens: (first: Finding) => boolean;
}

/** An error, or a warning about the configuration, which touches every pod. */
export function isPressing({ severity, config }: Finding): boolean {
  return severity === "error" || (severity === "warning" && Boolean(config));
}

function grouped(findings: Finding[]): [string, Group][] {
  const groups = new Map<string, Group>();
  for (const finding of findings) {
    const key = `${finding.severity} ${finding.code}`;
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  return [...groups];
}

/** One line for each code, which unfolds into its findings. */
export function FindingList({ findings, omitted, opens }: FindingListProps) {
  const groups = grouped(findings);
  const lastOfCode = new Map(groups.map(([key, [{ code }]]) => [code, key]));
  return (
    <div className={classes.list}>
      {groups.map(([key, group]) => {
        const [first] = group;
        const more = lastOfCode.get(first.code) === key ? omitted?.[first.code] : 0;
        return <FindingGroup key={key} group={group} omitted={more ?? 0} open={opens(first)} />;
      })}
    </div>
  );
}

function FindingGroup({ group, omitted, open }: { group: Group; omitted: number; open: boolean }) {
  const { t } = useTranslation();
  const [showsAll, setShowsAll] = useState(false);
  const [{ code, severity, message }] = group;
  const { icon, color } = LOOKS[severity];
  const titles: Record<string, string> = t("lint.codes", { returnObjects: true });
  const shown = showsAll ? group : group.slice(0, FIRST_FEW);
  return (
    <details className={classes.group} open={open}>
      <summary>
        <span role="img" aria-label={t(`lint.severity.${severity}`)} title={t(`lint.severity.${severity}`)}>
          <Icon name={icon} color={color} />
        </span>
        <strong>{titles[code] ?? code}</strong>
        {group.length > 1 && <span className={classes.count}>{formatNumber(group.length)}</span>}
        <span aria-hidden className={`clip ${classes.preview}`}>
          <Prose text={message} />
        </span>
        <span className={`mono ${classes.code}`}>{code}</span>
        <span className={classes.chevron}>
          <Icon name="next" size={12} />
        </span>
      </summary>
      <ul>
        {shown.map((finding, index) => (
          <li key={index}>
            <p>
              <Prose text={finding.message} /> <Place finding={finding} />
            </p>
            {finding.remedy !== shown[index + 1]?.remedy && (
              <p className={classes.remedy}>
                <span className="eyebrow">{t("lint.remedy")}</span> <Prose text={finding.remedy} />
              </p>
            )}
          </li>
        ))}
        {group.length > FIRST_FEW && (
          <li>
            <button className={classes.more} aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? t("common.showFewer") : t("common.showAll", { count: group.length })}
            </button>
          </li>
        )}
        {omitted > 0 && <li className="muted">{t("lint.omitted", { count: omitted })}</li>}
      </ul>
    </details>
  );
}

/** What the message does not say itself. */
function Place({ finding: { path, pods = 0, objects = [] } }: { finding: Finding }) {
  const { t } = useTranslation();
  const nodes = objects.filter((each) => each.startsWith("Node/")).map((each) => each.slice("Node/".length));
  return (
    <span className={classes.place}>
      {pods > 1 && nodes.length === 0 && <span>{t("common.pods", { count: pods })}</span>}
      {path && <span className="mono">{path}</span>}
      {nodes.length > 0 && (
        <span className="mono">
          {formatList(nodes.slice(0, NAMED_NODES))}
          {nodes.length > NAMED_NODES && " …"}
        </span>
      )}
    </span>
  );
}
