import { t } from "i18next";

const LINE = /^([^\s:,=]+)\s*[\s:,=]\s*(\d+\.?\d*(?:e[+-]?\d+)?|\.\d+)$/i;

export function pricesAsText(prices: Record<string, number>): string {
  return Object.entries(prices)
    .map(([type, price]) => `${type}: ${price}`)
    .join("\n");
}

/** A type and its price on each line, typed or pasted from two columns of a spreadsheet. */
export function parsePrices(text: string): Record<string, number> {
  const prices = new Map<string, number>();
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "") continue;
    const [, type, price] = (line.length < 200 && LINE.exec(line.trim())) || [];
    if (!type || !Number.isFinite(Number(price))) throw new Error(t("clusters.terms.badPrice", { line: index + 1 }));
    if (prices.has(type)) throw new Error(t("clusters.terms.secondPrice", { line: index + 1, type }));
    prices.set(type, Number(price));
  }
  return Object.fromEntries(prices);
}
