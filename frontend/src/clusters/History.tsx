import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import type { Adoption, Cluster } from "../api/schema";
import { useCanWrite, useHasRole } from "../api/session";
import { paths } from "../lib/paths";
import { ConfigLink, configLabel, UPSTREAM_DEFAULTS } from "../proposals/ConfigLink";
import { MAX_TITLE_LENGTH } from "../proposals/titles";
import { ConfigPicker, useConfigChoice } from "../snapshots/ConfigPicker";
import { Ago } from "../ui/Ago";
import { Diff } from "../ui/Diff";
import { FormDialog } from "../ui/FormDialog";
import { Tag } from "../ui/Labels";
import { Paged, usePaging } from "../ui/Paged";
import { Panel } from "../ui/Panel";
import classes from "./Cluster.module.css";
import { changeCluster, historyQuery } from "./queries";

/** `snapshot` is the one on which to judge a rollback. */
export function History({ cluster, snapshot }: { cluster: Cluster; snapshot?: string }) {
  const { t } = useTranslation();
  const paging = usePaging("history", 10);
  const query = useQuery(historyQuery(cluster.id, paging.query));
  const [setting, setSetting] = useState(false);
  const canWrite = useCanWrite();
  const set = useHasRole("admin") && <Button onClick={() => setSetting(true)}>{t("clusters.set.button")}</Button>;
  const proposeAgain = ({ config, config_name }: Adoption) => {
    const title = t("clusters.history.rollBack", { name: configLabel(config, config_name) }).slice(0, MAX_TITLE_LENGTH);
    return paths.newProposal({ proposed: config, title, ...(snapshot && { snapshot }) });
  };
  return (
    <Panel title={t("clusters.history.title")} hint={t("clusters.history.hint")} controls={set}>
      <Paged paging={paging} query={query} empty={null}>
        {(entries) => (
          <ol className={classes.history}>
            {entries.map((entry, index) => {
              const isCurrent = index === 0 && !query.data?.previous;
              return (
                <li key={entry.id}>
                  <div className="row">
                    <b className="clip">
                      <ConfigLink id={entry.config} name={entry.config_name} />
                    </b>
                    {isCurrent && <Tag color="var(--good)">{t("clusters.history.current")}</Tag>}
                    <span className="muted">{entry.author}</span>
                    <Ago time={entry.created_at} />
                    {canWrite && snapshot && entry.config !== (cluster.config ?? UPSTREAM_DEFAULTS) && (
                      <Button component={Link} to={proposeAgain(entry)} size="compact-xs" ml="auto" flex="none">
                        {t("clusters.history.again")}
                      </Button>
                    )}
                  </div>
                  {entry.proposal && (
                    <p className="clip">
                      <span className="muted">{t("clusters.history.through")}</span>{" "}
                      <Link to={paths.proposal(entry.proposal)}>{entry.proposal_title}</Link>
                    </p>
                  )}
                  {entry.diff && (
                    <details open={isCurrent}>
                      <summary className="muted">{t("clusters.history.changes")}</summary>
                      <div>
                        <Diff diff={entry.diff} />
                      </div>
                    </details>
                  )}
                </li>
              );
            })}
          </ol>
        )}
      </Paged>
      {setting && <SetConfig cluster={cluster} onClose={() => setSetting(false)} />}
    </Panel>
  );
}

function SetConfig({ cluster, onClose }: { cluster: Cluster; onClose: () => void }) {
  const { t } = useTranslation();
  const choice = useConfigChoice(cluster.config);
  const set = async () => changeCluster(cluster.id, { config: (await choice.store()) ?? null });
  return (
    <FormDialog title={t("clusters.set.title")} submit={t("editor.save")} action={set} onClose={onClose}>
      <p className="muted">{t("clusters.set.hint")}</p>
      <ConfigPicker withoutEditor choice={choice} label={t("clusters.current")} automatic={t("config.defaults")} />
    </FormDialog>
  );
}
