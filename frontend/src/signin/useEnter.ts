import { useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import type { Session } from "../api/schema";
import { sessionQuery } from "../api/session";

/** Goes on to `next` as a new session's user, with nothing left of an earlier one. */
export function useEnter(next: string) {
  const navigate = useNavigate();
  const queryClient = useQueryClient();
  return (session: Session) => {
    queryClient.clear();
    queryClient.setQueryData(sessionQuery.queryKey, session);
    void navigate(next, { replace: true });
  };
}
