import i18next, { t } from "i18next";

const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];

export function formatNumber(value: number, maximumFractionDigits = 0): string {
  return value.toLocaleString(i18next.language, { maximumFractionDigits });
}

/** With as many decimals as its size deserves. */
export function formatRounded(value: number): string {
  return value >= 100 ? formatNumber(value) : value.toLocaleString(i18next.language, { maximumSignificantDigits: 3 });
}

export function formatSigned(value: number): string {
  if (value === 0) return "0";
  return (value > 0 ? "+" : "−") + formatNumber(Math.abs(value));
}

/** Only nothing is 0% and only exactly full is 100%. */
export function formatPercent(share: number): string {
  const percent = Math.round(share * 100);
  if (percent === 0 && share > 0) return "<1%";
  if (percent === 100 && share !== 1) return share < 1 ? ">99%" : ">100%";
  return `${formatNumber(percent)}%`;
}

export function formatBytes(bytes: number, format = formatRounded): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), BYTE_UNITS.length - 1);
  return `${format(bytes / 1024 ** power)} ${BYTE_UNITS[power]}`;
}

export function formatSeconds(seconds: number): string {
  if (seconds >= 1) return `${formatRounded(seconds)} s`;
  if (seconds >= 0.001) return `${formatRounded(seconds * 1e3)} ms`;
  return `${formatNumber(seconds * 1e6)} µs`;
}

export function formatTime(timestamp: string): string {
  return new Date(timestamp).toLocaleString(i18next.language, { dateStyle: "medium", timeStyle: "short" });
}

/** In words for a week, and then as a date. */
export function formatAgo(timestamp: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(timestamp)) / 60_000);
  const words = new Intl.RelativeTimeFormat(i18next.language);
  if (minutes < 1) return t("proposals.justNow");
  if (minutes < 60) return words.format(-minutes, "minute");
  if (minutes < 24 * 60) return words.format(-Math.floor(minutes / 60), "hour");
  if (minutes < 7 * 24 * 60) return words.format(-Math.floor(minutes / (24 * 60)), "day");
  return new Date(timestamp).toLocaleDateString(i18next.language, { dateStyle: "medium" });
}

/** The API gives amounts in cores, bytes or devices. */
export function formatAmount(resource: string, amount: number): string {
  if (resource === "cpu")
    return t("common.cores", { count: amount, amount: formatNumber(amount, amount < 100 ? 3 : 0) });
  const inBytes = ["memory", "ephemeral-storage", "storage"].includes(resource) || resource.startsWith("hugepages-");
  return inBytes ? formatBytes(amount) : formatNumber(amount, 3);
}

export function resourceName(resource: string): string {
  if (resource === "cpu" || resource === "memory" || resource === "pods") return t(`common.resource.${resource}`);
  return resource;
}

export function formatList(items: string[]): string {
  return new Intl.ListFormat(i18next.language, { style: "narrow" }).format(items);
}
