import { useDebouncedCallback } from "@mantine/hooks";
import { useMemo, useState } from "react";

import type { Scorer } from "../api/schema";
import { useView } from "../lib/useView";
import { MAX_WEIGHT, type Weights } from "./reweigh";

const KEY = "weights";

/** The weights that differ from the run's. They are kept in the address, as `weights=NodeAffinity:1,ImageLocality:0`. */
export function useTrialWeights(scorers: Scorer[]): [Weights, (weights: Weights) => void] {
  const view = useView();
  const inAddress = view.get(KEY) ?? "";
  // Browsers limit how often the address may change, so a drag runs ahead of it.
  const [ahead, setAhead] = useState<string>();
  if (ahead === inAddress) setAhead(undefined);
  const store = useDebouncedCallback((text: string) => view.set({ [KEY]: text }), 150);
  const current = ahead ?? inAddress;
  const weights = useMemo(() => parse(current, scorers), [current, scorers]);

  function change(next: Weights) {
    const text = scorers
      .filter(({ plugin, weight }) => (next[plugin] ?? weight) !== weight)
      .map(({ plugin }) => `${plugin}:${next[plugin]}`)
      .join(",");
    setAhead(text);
    store(text);
  }
  return [weights, change];
}

function parse(text: string, scorers: Scorer[]): Weights {
  const stated = new Map([...text.matchAll(/([^,:]+):(\d+)(?=,|$)/g)].map(([, name, value]) => [name, Number(value)]));
  return Object.fromEntries(
    scorers.flatMap(({ plugin, weight }) => {
      const value = stated.get(plugin) ?? weight;
      return value !== weight && value <= MAX_WEIGHT ? [[plugin, value]] : [];
    }),
  );
}
