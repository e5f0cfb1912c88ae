import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import { pendingQuery } from "../api/runs";
import type { PendingGroup } from "../api/schema";
import { formatNumber } from "../lib/format";
import { paths } from "../lib/paths";
import { pluginColor } from "../lib/pluginColor";
import { Icon } from "../ui/Icon";
import { OutcomeLabel, PluginLabel, WorkloadLink } from "../ui/Labels";
import { Paged, usePaging } from "../ui/Paged";
import { Panel } from "../ui/Panel";
import classes from "./Run.module.css";
import { useRun } from "./useRun";

export function PendingGroups() {
  const { t } = useTranslation();
  const paging = usePaging("pending_page", 8);
  const query = useQuery(pendingQuery(useRun().id, paging.query));
  return (
    <Panel title={t("run.pending.title")} hint={t("run.pending.hint")}>
      <Paged paging={paging} query={query} empty={null}>
        {(groups) => (
          <ul className={classes.groups}>
            {groups.map((group) => (
              <Group key={group.example} group={group} />
            ))}
          </ul>
        )}
      </Paged>
    </Panel>
  );
}

function Group({ group }: { group: PendingGroup }) {
  const { t } = useTranslation();
  const run = useRun();
  // They come in the filters' order, and the last is what stops the nodes that came closest.
  const reasons = Object.entries(group.eliminated).toReversed();
  return (
    <li>
      <div>
        <div className={`clip ${classes.groupName}`}>
          <WorkloadLink runId={run.id} workload={group.workload} outcome={group.outcome} />
        </div>
        <div className={classes.groupSize}>
          <OutcomeLabel outcome={group.outcome} />
          <span className="muted">{t("common.pods", { count: group.pods })}</span>
        </div>
      </div>
      {reasons.length > 0 ? (
        <div>
          <Eliminators byPlugin={group.eliminated_by} />
          <ul aria-label={t("run.pending.reasons")} className={classes.reasons}>
            {reasons.map(([reason, nodes]) => (
              <li key={reason}>
                <b className="number">{formatNumber(nodes)}</b> <span>{reason}</span>
              </li>
            ))}
          </ul>
        </div>
      ) : (
        <p className={classes.groupMessage}>{group.message}</p>
      )}
      <Link to={paths.pod(run.id, group.example)} title={group.example} className={classes.why}>
        {t("run.pending.explain")}
        <Icon name="next" size={12} />
      </Link>
    </li>
  );
}

/** All the nodes as one bar, in the order in which the filters took them. */
function Eliminators({ byPlugin }: { byPlugin: PendingGroup["eliminated_by"] }) {
  const { t } = useTranslation();
  const plugins = Object.entries(byPlugin);
  const last = plugins.at(-1);
  if (!last) return null;
  return (
    <div className={classes.eliminators}>
      <span className={classes.eliminatorBar}>
        {plugins.map(([plugin, nodes]) => (
          <i
            key={plugin}
            title={`${plugin}: ${formatNumber(nodes)}`}
            style={{ flexGrow: nodes, background: pluginColor(plugin) }}
          />
        ))}
      </span>
      <span className="muted">{t("run.pending.last", { count: last[1] })}</span>
      <PluginLabel plugin={last[0]} />
    </div>
  );
}
