import { queryOptions, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "../api/client";
import type { ConfigDraftRequest } from "../api/schema";
import { useView } from "../lib/useView";

export const configQuery = (id: string) =>
  queryOptions({
    queryKey: ["config", id],
    queryFn: () => unwrap(api.GET("/api/v1/configs/{id}/", { params: { path: { id } } })),
    staleTime: Infinity,
  });

export const hintsQuery = (id: string | undefined) =>
  queryOptions({
    queryKey: ["snapshot", id, "config-hints"],
    queryFn: () => unwrap(api.GET("/api/v1/snapshots/{id}/config-hints/", { params: { path: { id: id! } } })),
    enabled: id !== undefined,
    staleTime: Infinity,
  });

/** Of the snapshot that the address names, if it names one. */
export function useHints() {
  return useQuery(hintsQuery(useView().get("snapshot")));
}

export const draftQuery = (body: ConfigDraftRequest) =>
  queryOptions({
    queryKey: ["draft", body],
    queryFn: () => unwrap(api.POST("/api/v1/configs/draft/", { body })),
    staleTime: Infinity,
    gcTime: 30_000,
  });
