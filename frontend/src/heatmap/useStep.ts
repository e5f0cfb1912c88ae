import { useDebouncedCallback, useThrottledValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { decisionsQuery } from "../api/runs";
import type { Decision } from "../api/schema";
import { useView } from "../lib/useView";

const PAGE_SIZE = 200;

/** How many decisions have been made. The address follows once the slider rests: browsers limit how often it may change. */
export function useStep(steps: number): [step: number, moveTo: (step: number) => void] {
  const view = useView();
  const asked = Number.parseInt(view.get("step") ?? "");
  const settled = Number.isNaN(asked) ? steps : Math.min(Math.max(asked, 0), steps);
  const [draft, setDraft] = useState<number>();
  if (draft === settled) setDraft(undefined);
  const settle = useDebouncedCallback(
    (step: number) => view.set({ step: step < steps ? String(step) : undefined }),
    400,
  );
  return [
    draft ?? settled,
    (step) => {
      setDraft(step);
      settle(step);
    },
  ];
}

/** The decision that led to a step, once it has been fetched. */
export function useDecision(runId: string, step: number | undefined): Decision | undefined {
  const pageOfStep = Math.ceil((step ?? 0) / PAGE_SIZE);
  const page = useThrottledValue(pageOfStep, 300);
  const query = useQuery({ ...decisionsQuery(runId, { page, page_size: PAGE_SIZE }), enabled: page > 0 });
  const isCurrent = step && page === pageOfStep && !query.isPlaceholderData;
  return isCurrent ? query.data?.results[(step - 1) % PAGE_SIZE] : undefined;
}
