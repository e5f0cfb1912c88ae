import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";

import { hasStatus } from "./client";
import { sessionQuery } from "./session";

function noticeLostAccess(error: Error): void {
  // An admin may have changed the role since the page was loaded.
  if (hasStatus(error, 403)) void queryClient.invalidateQueries(sessionQuery);
  if (hasStatus(error, 401)) queryClient.setQueryData(sessionQuery.queryKey, null);
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeLostAccess }),
  mutationCache: new MutationCache({ onError: noticeLostAccess }),
  defaultOptions: {
    // "always": the server may be on this machine, which works with no network.
    queries: { networkMode: "always", retry: (failures, error) => hasStatus(error, 0) && failures < 2 },
    mutations: { networkMode: "always" },
  },
});
