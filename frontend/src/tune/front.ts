import type { SearchDetail, Trial } from "../api/schema";

export type Kind = "winner" | "base" | "front" | "other" | "broken";

export interface Dot {
  trial: Trial;
  kind: Kind;
  onFront: boolean;
  x: number;
  y: number;
}

const HIGHER_IS_BETTER = new Set(["preferences_met", "gpus_allocated"]);

export function usualDirection(metric: string) {
  return HIGHER_IS_BETTER.has(metric) ? "maximize" : "minimize";
}

type Goal = Pick<SearchDetail, "metric" | "direction">;

/** The trials, the best first. One is on the front if it meets the requirements and none that does beats it on both. */
export function dotsOf(trials: Trial[], goal: Goal, against: string, winner?: number): Dot[] {
  const loss = (trial: Trial) => (goal.direction === "minimize" ? 1 : -1) * trial.metrics[goal.metric]!;
  const price = (trial: Trial) => (usualDirection(against) === "minimize" ? 1 : -1) * trial.metrics[against]!;
  const isBroken = (trial: Trial) => trial.broken.length > 0;
  const ranked = trials.toSorted(
    (a, b) =>
      Number(isBroken(a)) - Number(isBroken(b)) ||
      loss(a) - loss(b) ||
      price(a) - price(b) ||
      Number(b.number === winner) - Number(a.number === winner) ||
      a.changes.length - b.changes.length,
  );
  let lowest = Infinity;
  return ranked.map((trial) => {
    const onFront = !isBroken(trial) && price(trial) < lowest;
    if (onFront) lowest = price(trial);
    let kind: Kind = onFront ? "front" : "other";
    if (isBroken(trial)) kind = "broken";
    if (trial.number === winner) kind = "winner";
    if (trial.number === 0) kind = "base";
    return { trial, kind, onFront, x: trial.metrics[against]!, y: trial.metrics[goal.metric]! };
  });
}

/** Round numbers that span the values. Whole values get whole ticks. */
export function ticksOf(values: number[], unit = 1): number[] {
  const [low, high] = [Math.min(...values) / unit, Math.max(...values) / unit];
  const rough = (high - low || Math.abs(high) || 1) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const nice = power * [1, 2, 5, 10].find((each) => each * power >= rough)!;
  const step = unit === 1 && values.every(Number.isInteger) ? Math.max(nice, 1) : nice;
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, index) => Number(((first + index) * step).toPrecision(12)) * unit);
}
