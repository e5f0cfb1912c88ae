import { keepPreviousData, queryOptions } from "@tanstack/react-query";

import { api, unwrap } from "../api/client";
import { queryClient } from "../api/queryClient";
import type { PatchedClusterChangeRequest } from "../api/schema";

type Paging = { page: number; page_size: number };

export const clustersQuery = (query: Paging = { page: 1, page_size: 1000 }) =>
  queryOptions({
    queryKey: ["clusters", query],
    queryFn: () => unwrap(api.GET("/api/v1/clusters/", { params: { query } })),
    placeholderData: keepPreviousData,
  });

export const clusterQuery = (id: string) =>
  queryOptions({
    queryKey: ["cluster", id],
    queryFn: () => unwrap(api.GET("/api/v1/clusters/{id}/", { params: { path: { id } } })),
  });

export const historyQuery = (id: string, query: Paging) =>
  queryOptions({
    queryKey: ["cluster", id, "history", query],
    queryFn: () => unwrap(api.GET("/api/v1/clusters/{id}/history/", { params: { path: { id }, query } })),
    placeholderData: keepPreviousData,
  });

export async function changeCluster(id: string, body: PatchedClusterChangeRequest): Promise<void> {
  await unwrap(api.PATCH("/api/v1/clusters/{id}/", { params: { path: { id } }, body }));
  await Promise.all([["cluster", id], ["proposals"]].map((queryKey) => queryClient.invalidateQueries({ queryKey })));
}
