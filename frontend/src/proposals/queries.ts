import { keepPreviousData, queryOptions, useMutation } from "@tanstack/react-query";

import { api, hasStatus, unwrap } from "../api/client";
import { pollWhileWorking } from "../api/jobs";
import { queryClient } from "../api/queryClient";
import type { QueryOf } from "../api/runs";
import type { PatchedProposalChangeRequest, Proposal } from "../api/schema";

const PROPOSAL = "/api/v1/proposals/{id}";
/** How soon others' actions show. A hidden tab does not ask. */
export const WATCH_MILLISECONDS = 3000;

/** The stored replays of one snapshot's first seed. */
export type Runs = Record<"base" | "proposed", string>;

/** One snapshot in one revision. What is computed for it never changes. */
export interface Pair {
  id: string;
  revision: number;
  snapshot: string;
}

export const proposalsQuery = (query: QueryOf<"/api/v1/proposals/">) =>
  queryOptions({
    queryKey: ["proposals", query],
    queryFn: () => unwrap(api.GET("/api/v1/proposals/", { params: { query } })),
    refetchInterval: ({ state }) => !state.error && WATCH_MILLISECONDS,
    placeholderData: keepPreviousData,
  });

export const proposalQuery = (id: string) =>
  queryOptions({
    queryKey: ["proposal", id],
    queryFn: () => unwrap(api.GET(`${PROPOSAL}/`, { params: { path: { id } } })),
    refetchInterval: ({ state: { data, error } }) =>
      data && !hasStatus(error, 404) ? (!error && pollWhileWorking(data)) || WATCH_MILLISECONDS : false,
  });

type Paging = { params: { path: { id: string }; query: { page: number; page_size: number } } };
type Reply<Row> = Parameters<typeof unwrap<{ next: string | null; results: Row[] }>>[0];

async function everyPage<Row>(id: string, get: (options: Paging) => Reply<Row>): Promise<Row[]> {
  const rows: Row[] = [];
  for (let page = 1; ; page += 1) {
    const { next, results } = await unwrap(get({ params: { path: { id }, query: { page, page_size: 1000 } } }));
    rows.push(...results);
    if (!next) return rows;
  }
}

/** These follow the proposal, which alone is polled. */
export const discussionQuery = ({ id, updated_at, state }: Proposal) =>
  queryOptions({
    queryKey: ["proposal", id, "discussion", updated_at, state],
    queryFn: () =>
      Promise.all([
        everyPage(id, (options) => api.GET(`${PROPOSAL}/reviews/`, options)),
        everyPage(id, (options) => api.GET(`${PROPOSAL}/events/`, options)),
      ]),
    placeholderData: keepPreviousData,
  });

export const revisionsQuery = ({ id, revision, status, requirements }: Proposal) =>
  queryOptions({
    queryKey: ["proposal", id, "revisions", revision, status, requirements],
    queryFn: () => everyPage(id, (options) => api.GET(`${PROPOSAL}/revisions/`, options)),
    placeholderData: keepPreviousData,
  });

export const diffQuery = (id: string, revision: number) =>
  queryOptions({
    queryKey: ["revision", id, revision, "diff"],
    queryFn: () => unwrap(api.GET(`${PROPOSAL}/diff/`, { params: { path: { id }, query: { revision } } })),
    staleTime: Infinity,
  });

export const movesQuery = ({ id, ...pair }: Pair, query: QueryOf<`${typeof PROPOSAL}/moves/`>) =>
  queryOptions({
    queryKey: ["revision", id, pair, "moves", query],
    queryFn: () => unwrap(api.GET(`${PROPOSAL}/moves/`, { params: { path: { id }, query: { ...pair, ...query } } })),
    staleTime: Infinity,
  });

export const workloadChangesQuery = ({ id, ...pair }: Pair, query: QueryOf<`${typeof PROPOSAL}/workloads/`>) =>
  queryOptions({
    queryKey: ["revision", id, pair, "workloads", query],
    queryFn: () =>
      unwrap(api.GET(`${PROPOSAL}/workloads/`, { params: { path: { id }, query: { ...pair, ...query } } })),
    staleTime: Infinity,
  });

export const summaryQuery = ({ id, ...query }: Pair) =>
  queryOptions({
    queryKey: ["proposal", id, "markdown", query],
    queryFn: () => unwrap(api.GET(`${PROPOSAL}/markdown/`, { params: { path: { id }, query }, parseAs: "text" })),
  });

/** Also after a refusal, which mostly means that someone else has acted. */
export function refreshProposal(id: string): Promise<void> {
  for (const key of ["cluster", "clusters"]) void queryClient.invalidateQueries({ queryKey: [key] });
  return queryClient.invalidateQueries({ queryKey: ["proposal", id], exact: true });
}

export function changeProposal(id: string, body: PatchedProposalChangeRequest): Promise<Proposal> {
  return unwrap(api.PATCH(`${PROPOSAL}/`, { params: { path: { id } }, body })).finally(() => refreshProposal(id));
}

/** A change of the revision that is on the screen, and of no later one. */
export function useChange({ id, revision }: Proposal) {
  return useMutation({ mutationFn: (body: PatchedProposalChangeRequest) => changeProposal(id, { ...body, revision }) });
}
