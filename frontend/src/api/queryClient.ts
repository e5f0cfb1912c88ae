import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";

import { hasStatus } from "./client";
import { sessionQuery } from "./session";

function noticeSignOut(error: Error): void {
  if (hasStatus(error, 401)) queryClient.setQueryData(sessionQuery.queryKey, null);
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    // "always": the server may be on this machine, which works with no network.
    queries: { networkMode: "always", retry: (failures, error) => hasStatus(error, 0) && failures < 2 },
    mutations: { networkMode: "always" },
  },
});
