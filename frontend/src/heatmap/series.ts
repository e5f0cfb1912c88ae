import type { StepSeries } from "../api/schema";

/** The numbers after so many decisions. */
export function valuesAt({ start, steps, places, values }: StepSeries, step: number): number[] {
  const now = start.slice();
  for (let change = 0; change < steps.length && steps[change]! <= step; change += 1) {
    now[places[change]!] = values[change]!;
  }
  return now;
}

/** Over the whole run, so that a scale holds still while the slider moves. */
export function highestEver({ start, values }: StepSeries): number {
  return Math.max(highest(start), highest(values));
}

/** At least 0. Spreading a long list into Math.max would overflow the stack. */
export function highest(values: number[]): number {
  return values.reduce((most, value) => Math.max(most, value), 0);
}

/** Amounts are exact to a thousandth, and their sum must be too: a node is full at 0.1 + 0.2 of 0.3 cores. */
export function sum(values: number[]): number {
  const total = values.reduce((soFar, value) => soFar + value, 0);
  return Number.isInteger(total) ? total : Math.round(total * 1000) / 1000;
}

export function sumOver(values: (number | null)[], nodes: number[]): number {
  return sum(nodes.map((node) => values[node] ?? 0));
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
