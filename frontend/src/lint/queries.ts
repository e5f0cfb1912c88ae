import { keepPreviousData, queryOptions } from "@tanstack/react-query";

import { api, unwrap } from "../api/client";
import { splitPod } from "../lib/names";

export const snapshotFindingsQuery = (id: string) =>
  queryOptions({
    queryKey: ["findings", "snapshot", id],
    queryFn: () => unwrap(api.GET("/api/v1/snapshots/{id}/findings/", { params: { path: { id } } })),
  });

export const runFindingsQuery = (id: string, pod?: string) =>
  queryOptions({
    queryKey: ["findings", "run", id, pod],
    queryFn: () =>
      unwrap(
        pod
          ? api.GET("/api/v1/runs/{id}/pods/{namespace}/{name}/findings/", {
              params: { path: { id, ...splitPod(pod) } },
            })
          : api.GET("/api/v1/runs/{id}/findings/", { params: { path: { id } } }),
      ),
    staleTime: Infinity,
  });

export const draftFindingsQuery = (text: string, snapshot?: string) =>
  queryOptions({
    queryKey: ["findings", "draft", snapshot, text],
    queryFn: ({ signal }) => unwrap(api.POST("/api/v1/lint/", { body: { text, snapshot }, signal })),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 30_000,
  });
