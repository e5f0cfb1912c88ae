import { t } from "i18next";

import type { Run } from "../api/schema";
import { formatList } from "../lib/format";

export type Steps = Run["scenario"];
type Fields = Record<string, unknown>;

interface Container {
  name?: string;
  resources?: { requests?: Record<string, string> };
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function stepInWords(step: Fields): string {
  const [name = "", body] = Object.entries(step)[0] ?? [];
  if (!isFields(body)) return name;
  if (name === "addNodes")
    return t("pending.scenario.addNodes", { count: Number(body.count ?? 1), like: String(body.like) });
  if (name !== "patch") return `${name}: ${JSON.stringify(body)}`;
  return t("pending.scenario.patch", {
    kind: String(body.kind),
    name: [body.namespace, body.name].filter(Boolean).join("/"),
    changes: formatList(changesIn(body.merge, [])) || t("pending.scenario.nothing"),
  });
}

/** What a merge patch does: null removes a field, and a list replaces the whole list. */
function changesIn(value: unknown, path: string[]): string[] {
  const field = path.join(".");
  if (isFields(value)) return Object.entries(value).flatMap(([key, inner]) => changesIn(inner, [...path, key]));
  if (value === null) return [t("pending.scenario.remove", { field })];
  if (!Array.isArray(value)) return [t("pending.scenario.set", { field, value: JSON.stringify(value) })];
  const replaced = t("pending.scenario.replace", { field });
  const requests = /\.(containers|initContainers)$/.test(field) ? value.flatMap(requestsOf) : [];
  return [requests.length > 0 ? `${replaced} (${formatList(requests)})` : replaced];
}

function requestsOf(container: Container | null): string[] {
  const amounts = Object.entries(container?.resources?.requests ?? {}).map(([name, amount]) => `${amount} ${name}`);
  if (amounts.length === 0) return [];
  return [t("pending.scenario.requests", { container: container?.name ?? "", amounts: formatList(amounts) })];
}
