import { useTranslation } from "react-i18next";

import type { Blocker, Diagnosis as Found } from "../api/schema";
import { serverText } from "../i18n/serverText";
import { useRun } from "../run/useRun";
import { NodeLink, PluginLabel } from "../ui/Labels";
import { Panel } from "../ui/Panel";
import classes from "./Diagnosis.module.css";
import { Preemption } from "./Preemption";
import { Sentence } from "./Sentence";

export function Diagnosis({ diagnosis }: { diagnosis: Found }) {
  const { t } = useTranslation();
  const { blockers, misses, preemption } = diagnosis;
  return (
    <>
      {preemption && <Preemption preemption={preemption} />}
      <div className={misses.length > 0 ? classes.columns : undefined}>
        <Panel
          title={t(preemption ? "pending.blockers.preempting" : "pending.blockers.title")}
          hint={blockers.length > 1 && t("pending.blockers.hint")}
        >
          <ol className={classes.rows}>
            {blockers.map((blocker) => (
              <Cause key={blocker.message} blocker={blocker} />
            ))}
          </ol>
        </Panel>
        {misses.length > 0 && <Misses diagnosis={diagnosis} />}
      </div>
    </>
  );
}

function Cause({ blocker }: { blocker: Blocker }) {
  return (
    <li className={classes.blocker}>
      {blocker.plugin && (
        <div className={classes.plugin}>
          <PluginLabel plugin={blocker.plugin} />
        </div>
      )}
      <p className={classes.message}>
        <Sentence text={blocker.message} about={blocker} />
      </p>
      {blocker.notes?.map((note, index) => (
        <p key={index} className={classes.note}>
          <Sentence text={note} about={blocker} />
        </p>
      ))}
    </li>
  );
}

function Misses({ diagnosis: { misses, miss_count: count, miss_filters: filters } }: { diagnosis: Found }) {
  const { t } = useTranslation();
  const run = useRun();
  const hint = filters === 1 ? t("pending.misses.one", { count }) : t("pending.misses.several", { filters });
  return (
    <Panel title={t("pending.misses.title")} hint={hint}>
      <ol className={classes.rows}>
        {misses.map(({ node, gaps }) => (
          <li key={node} className={classes.miss}>
            <div className={classes.node}>
              <NodeLink runId={run.id} node={node} />
              {[...new Set(gaps.map(({ plugin }) => plugin))].map((plugin) => (
                <span key={plugin} className={classes.plugin}>
                  <PluginLabel plugin={plugin} />
                </span>
              ))}
            </div>
            {gaps.map(({ amount, detail }, index) => (
              <p key={index}>
                {amount && <b>{serverText(amount)}</b>} <span className="muted">{serverText(detail)}</span>
              </p>
            ))}
          </li>
        ))}
      </ol>
    </Panel>
  );
}
