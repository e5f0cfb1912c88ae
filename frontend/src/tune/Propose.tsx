import { Button, Popover } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";

import { api, unwrap } from "../api/client";
import type { SearchDetail, Trial } from "../api/schema";
import { useCanWrite } from "../api/session";
import { configsQuery } from "../api/snapshots";
import { paths } from "../lib/paths";
import { Problem } from "../ui/States";
import { searchOptionsQuery } from "./queries";
import { changesText, goalText } from "./words";

/** Stores the trial as a configuration, and opens a proposal of it on the search's terms. */
export function Propose({ search, trial }: { search: SearchDetail; trial: Trial }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const queryClient = useQueryClient();
  const isWinner = trial.number === search.result?.winner;
  const open = useMutation({
    mutationFn: async () => {
      const path = { id: search.id, number: trial.number };
      const config = await unwrap(api.POST("/api/v1/searches/{id}/trials/{number}/config/", { params: { path } }));
      await queryClient.invalidateQueries(configsQuery);
      const options = await queryClient.fetchQuery(searchOptionsQuery(search.snapshot));
      return { proposed: config.id, own: search.requirements.filter((each) => !options.requirements.includes(each)) };
    },
    onSuccess: ({ proposed, own }) => {
      const link = new URL(paths.search(search.id, { trial: String(trial.number) }), window.location.href).href;
      const query = Object.entries({
        proposed,
        snapshot: search.snapshot,
        base: search.base,
        profile: search.profile,
        title: goalText(search),
        description: t("tune.reason", { link, changes: changesText(trial.changes) }),
      }).filter((entry): entry is [string, string] => !!entry[1]);
      const requirements = own.map((each): [string, string] => ["require", each]);
      return navigate(paths.newProposal([...query, ...requirements]));
    },
  });
  if (!useCanWrite()) return null;
  return (
    <Popover opened={open.isError} onDismiss={open.reset} width={340} position="bottom-end" withRoles={false}>
      <Popover.Target>
        <Button
          variant={isWinner ? "filled" : undefined}
          size={isWinner ? "xs" : "compact-xs"}
          loading={open.isPending}
          onClick={() => open.mutate()}
        >
          {t(isWinner ? "tune.proposeWinner" : "tune.proposeTrial")}
        </Button>
      </Popover.Target>
      <Popover.Dropdown p={0} bd={0}>
        <Problem title={t("tune.proposeFailed")} cause={open.error?.message} />
      </Popover.Dropdown>
    </Popover>
  );
}
