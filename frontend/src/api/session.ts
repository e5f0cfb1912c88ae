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

/** Each role includes those before it. */
export const ROLES = ["viewer", "author", "approver", "admin"] as const;
export type Role = (typeof ROLES)[number];

export function useHasRole(role: Role): boolean {
  const session = useQuery(sessionQuery).data;
  return !!session && ROLES.indexOf(session.role) >= ROLES.indexOf(role);
}

export function useCanWrite(): boolean {
  return useHasRole("author");
}
