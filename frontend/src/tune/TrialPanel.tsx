import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";

import type { SearchDetail, Trial } from "../api/schema";
import { Download } from "../editor/Download";
import { formatList } from "../lib/format";
import { Diff } from "../ui/Diff";
import { PluginLabel } from "../ui/Labels";
import { Panel, PanelBody, PanelNote } from "../ui/Panel";
import { Loaded } from "../ui/States";
import type { Dot } from "./front";
import { KindLabel } from "./Marker";
import { Propose } from "./Propose";
import { trialQuery } from "./queries";
import classes from "./Tune.module.css";
import { knobName, knobValue } from "./words";

export function TrialPanel({ search, dot: { trial, kind } }: { search: SearchDetail; dot: Dot }) {
  const { t } = useTranslation();
  const file = useQuery(trialQuery(search.id, trial.number));
  const isBase = trial.number === 0;
  const controls = !isBase && (
    <>
      {file.data && !file.isPlaceholderData && (
        <Download compact name={`trial-${trial.number}`} text={file.data.text} />
      )}
      {kind !== "winner" && <Propose search={search} trial={trial} />}
    </>
  );
  return (
    <div id="trial" className={classes.trial}>
      <Panel title={t("tune.trial", { number: trial.number })} hint={<KindLabel kind={kind} />} controls={controls}>
        {isBase ? (
          <PanelNote>{t("tune.isBase")}</PanelNote>
        ) : (
          // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keyboard must be able to scroll it.
          <div tabIndex={0} className={classes.file}>
            <PanelBody>
              <Changes trial={trial} />
            </PanelBody>
            <Loaded query={file}>{({ diff }) => <Diff diff={diff} />}</Loaded>
          </div>
        )}
        {trial.broken.length > 0 && <PanelNote>{t("tune.breaks", { broken: formatList(trial.broken) })}</PanelNote>}
        {!isBase && kind !== "winner" && (
          <PanelNote>{t(trial.failed_check ? "tune.failedCheck" : "tune.unchecked")}</PanelNote>
        )}
      </Panel>
    </div>
  );
}

function Changes({ trial }: { trial: Trial }) {
  return (
    <dl className={classes.changes}>
      {trial.changes.map((change) => (
        <div key={change.name}>
          <dt>{change.kind === "weight" ? <PluginLabel plugin={change.name} /> : knobName(change)}</dt>
          <dd>
            <span className="muted">{knobValue(change.base)} →</span> <b>{knobValue(change.value)}</b>
          </dd>
        </div>
      ))}
    </dl>
  );
}
