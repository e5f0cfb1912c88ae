import { useOutletContext } from "react-router";

import type { Run } from "../api/schema";

type FinishedRun = Run & { [Field in "summary" | "timing" | "filters"]: NonNullable<Run[Field]> };

/** The run of the screens inside RunLayout. */
export function useRun(): FinishedRun {
  return useOutletContext();
}
