import { queryOptions } from "@tanstack/react-query";

import { api, unwrap } from "./client";
import { type QueryOf, resultOfRun } from "./runs";

export const heatmapQuery = (id: string, query: QueryOf<"/api/v1/runs/{id}/heatmap/">) =>
  queryOptions({
    queryKey: ["run", id, "heatmap", query],
    queryFn: () => unwrap(api.GET("/api/v1/runs/{id}/heatmap/", { params: { path: { id }, query } })),
    ...resultOfRun,
  });
