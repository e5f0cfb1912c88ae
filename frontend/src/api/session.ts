import { queryOptions, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "./client";

/** Null when signed out. */
export const sessionQuery = queryOptions({
  queryKey: ["session"],
  queryFn: async () => {
    const call = api.GET("/api/v1/session/");
    return (await call).response.status === 401 ? null : unwrap(call);
  },
  staleTime: Infinity,
});

export function useCanWrite(): boolean {
  return useQuery(sessionQuery).data?.role !== "viewer";
}
