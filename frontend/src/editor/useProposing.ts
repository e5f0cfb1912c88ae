import { useQuery, useQueryClient } from "@tanstack/react-query";
import { t } from "i18next";

import { api, unwrap } from "../api/client";
import type { Config } from "../api/schema";
import { snapshotQuery } from "../api/snapshots";
import { clusterQuery } from "../clusters/queries";
import { paths } from "../lib/paths";
import { useView } from "../lib/useView";
import { changeProposal, proposalQuery } from "../proposals/queries";
import { titleOfEdit } from "../proposals/titles";
import { DEFAULTS } from "./document";
import { configQuery, draftQuery, hintsQuery } from "./queries";
import type { DraftState } from "./useDraft";

/** From the editor to a new proposal, or to a revision of the one that the address names. */
export function useProposing({ state, initial, source }: { state: DraftState; initial: string; source?: Config }) {
  const queryClient = useQueryClient();
  const view = useView();
  const [snapshot, proposal] = [view.get("snapshot"), view.get("proposal")];
  const revised = useQuery({ ...proposalQuery(proposal ?? ""), enabled: Boolean(proposal) }).data;
  const profilesOf = async (text: string) => (await queryClient.fetchQuery(draftQuery({ text }))).profiles;

  /** The address's; else the cluster's current one; else the one that was edited; else the dump's own. */
  async function baseOf(proposed: Config): Promise<string | undefined> {
    const cluster = snapshot && (await queryClient.fetchQuery(snapshotQuery(snapshot))).cluster;
    const current = cluster && (await queryClient.fetchQuery(clusterQuery(cluster))).config;
    const known = [view.get("base"), current, view.get("origin"), source?.id].find((id) => id && id !== proposed.id);
    if (known || !snapshot) return known ?? undefined;
    const { text } = await queryClient.fetchQuery(hintsQuery(snapshot));
    if (text === DEFAULTS) return undefined;
    return (await unwrap(api.POST("/api/v1/configs/", { body: { name: t("proposals.new.ownConfig"), text } }))).id;
  }

  /** Gives the address to go on to. */
  async function propose(config: Config): Promise<string> {
    if (proposal) {
      await changeProposal(proposal, { proposed: config.id, revision: view.page("revision") });
      return paths.proposal(proposal);
    }
    const base = await baseOf(config);
    const before = base ? (await queryClient.fetchQuery(configQuery(base))).text : initial;
    const title = titleOfEdit(await profilesOf(before), await profilesOf(config.text)) || config.name;
    return paths.newProposal({ proposed: config.id, ...(base && { base }), ...(snapshot && { snapshot }), title });
  }

  const isPossible = !proposal || Boolean(revised && (state.text !== initial || view.get("origin")));
  // The old name may quote the very weight that the revision changes.
  const revisionName = revised && `${revised.title.slice(0, 190)} #${view.page("revision") + 1}`;
  return { revised, revisionName, isPossible, propose };
}
