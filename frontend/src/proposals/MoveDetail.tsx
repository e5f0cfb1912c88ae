import { ActionIcon } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Trans, useTranslation } from "react-i18next";

import { useView } from "../lib/useView";
import { Name } from "../pod/VerdictSentence";
import { Icon } from "../ui/Icon";
import { PluginLabel, PodName } from "../ui/Labels";
import { Panel, PanelNote } from "../ui/Panel";
import { Loaded } from "../ui/States";
import { Contest } from "./Contest";
import classes from "./Pods.module.css";
import { movesQuery, type Pair, type Runs } from "./queries";
import { useRevealed } from "./useRevealed";

interface MoveDetailProps {
  pod: string;
  pair: Pair;
  runs: Runs;
  action: ReactNode;
}

/** One pod in both replays. */
export function MoveDetail({ pod, pair, runs, action }: MoveDetailProps) {
  const { t } = useTranslation();
  const view = useView();
  const found = useQuery(movesQuery(pair, { pod }));
  // A pod that becomes pending or is preempted has none.
  const move = found.data?.results[0];
  const panel = useRevealed<HTMLElement>(true);
  const rival = move?.rival && move.rival !== move.from ? [move.rival] : [];
  const controls = (
    <>
      {action}
      <ActionIcon aria-label={t("common.close")} onClick={() => view.set({ pod: undefined })}>
        <Icon name="cross" />
      </ActionIcon>
    </>
  );
  return (
    <Panel ref={panel} title={<PodName pod={pod} />} controls={controls}>
      {move && (
        <p className={classes.cause}>
          <Trans
            i18nKey={`proposals.pods.causes.${move.cause}`}
            components={{
              from: <Name value={move.from} />,
              to: <Name value={move.to} />,
              plugin: <PluginLabel plugin={move.plugin ?? ""} />,
            }}
          />{" "}
          {rival.length > 0 && (
            <Trans i18nKey="proposals.pods.rival" components={{ rival: <Name value={rival[0]} /> }} />
          )}
        </p>
      )}
      {found.isError && <Loaded query={found}>{() => null}</Loaded>}
      <div className={classes.contests}>
        <Contest side="base" runs={runs} pod={pod} nodes={move ? [move.from, move.to] : []} tippedBy={move?.plugin} />
        <Contest
          side="proposed"
          runs={runs}
          pod={pod}
          nodes={move ? [move.from, ...rival, move.to] : []}
          tippedBy={move?.plugin}
        />
      </div>
      {move && <PanelNote>{t("proposals.pods.contestNote")}</PanelNote>}
    </Panel>
  );
}
