import { useQuery } from "@tanstack/react-query";

import type { Steps } from "./steps";

/** The YAML library is large and few visits need it, so until it has come this gives JSON, which is YAML too. */
export function useYaml(steps: Steps): string {
  const { data } = useQuery({
    queryKey: ["yaml", steps],
    // Kubernetes reads YAML 1.1, in which a label's value `yes` needs its quotes.
    queryFn: async () => (await import("yaml")).stringify(steps, { version: "1.1" }),
    enabled: steps.length > 0,
    staleTime: Infinity,
  });
  return steps.length === 0 ? "" : (data ?? JSON.stringify(steps, null, 2));
}
