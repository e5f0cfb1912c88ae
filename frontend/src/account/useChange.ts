import { useMutation, useQueryClient } from "@tanstack/react-query";

import { sessionQuery } from "../api/session";

/** The start of the key of every query about people, links and tokens. */
export const ACCOUNTS = "accounts";

/** A change to an account. It may end the changer's own session or role, so that is asked for again too. */
export function useChange<Input, Output>(send: (input: Input) => Promise<Output>) {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: send,
    gcTime: 0, // It may hold a secret.
    onSuccess: async () => {
      await queryClient.invalidateQueries(sessionQuery);
      void queryClient.invalidateQueries({ queryKey: [ACCOUNTS] });
    },
  });
}
