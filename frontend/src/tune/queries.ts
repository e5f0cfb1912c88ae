import { keepPreviousData, queryOptions } from "@tanstack/react-query";

import { api, unwrap } from "../api/client";
import { pollWhileWorking } from "../api/jobs";
import type { QueryOf } from "../api/runs";

// Slower than for other jobs, since each reply holds every trial.
const POLL_MILLISECONDS = 1000;

export const searchesQuery = (query: QueryOf<"/api/v1/searches/">) =>
  queryOptions({
    queryKey: ["searches", query],
    queryFn: () => unwrap(api.GET("/api/v1/searches/", { params: { query } })),
    refetchInterval: ({ state }) => pollWhileWorking(...(state.data?.results ?? [])) && POLL_MILLISECONDS,
    placeholderData: keepPreviousData,
  });

export const searchQuery = (id: string) =>
  queryOptions({
    queryKey: ["search", id],
    queryFn: () => unwrap(api.GET("/api/v1/searches/{id}/", { params: { path: { id } } })),
    refetchInterval: ({ state }) => !state.error && pollWhileWorking(state.data) && POLL_MILLISECONDS,
  });

export const trialQuery = (id: string, number: number) =>
  queryOptions({
    queryKey: ["search", id, "trial", number],
    queryFn: () => unwrap(api.GET("/api/v1/searches/{id}/trials/{number}/", { params: { path: { id, number } } })),
    placeholderData: keepPreviousData,
  });

export const searchOptionsQuery = (snapshot: string) =>
  queryOptions({
    queryKey: ["search-options", snapshot],
    queryFn: () => unwrap(api.GET("/api/v1/searches/options/", { params: { query: { snapshot } } })),
  });
