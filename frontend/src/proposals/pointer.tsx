import { ActionIcon } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";

import { sessionQuery } from "../api/session";
import { Icon } from "../ui/Icon";
import { metricLabel } from "./metrics";

export const COMPOSER = "composer";

/** What a comment is about. */
export interface Target {
  pod?: string | null;
  metric?: string | null;
  snapshot?: string | null;
}

export function nameOfTarget({ pod, metric }: Target): string {
  return [metric && metricLabel(metric), pod].filter(Boolean).join(" · ");
}

/** Part of an unsent comment. It outlasts a reload, a visit to another screen and a new sign-in. */
export function useUnsent<Value>(proposal: string, part: string, empty: Value) {
  const user = useQuery(sessionQuery).data?.name;
  const key = `schedviz-${part}-${proposal}-${user}`;
  return useSessionStorage({ key, defaultValue: empty, getInitialValueInEffect: false });
}

export function usePointer(proposal: string) {
  const [target, point] = useUnsent<Target | null>(proposal, "target", null);
  return { target, point };
}

export type Pointer = ReturnType<typeof usePointer>;

export function focusComposer() {
  const composer = document.getElementById(COMPOSER);
  composer?.scrollIntoView({ block: "center" });
  composer?.querySelector("textarea")?.focus();
}

export function PointButton({ target, pointer }: { target: Target; pointer: Pointer }) {
  const { t } = useTranslation();
  const label = t("proposals.discussion.commentOn", { name: nameOfTarget(target) });
  function start() {
    pointer.point(target);
    focusComposer();
  }
  return (
    <ActionIcon size="sm" display="flex" aria-label={label} title={label} onClick={start}>
      <Icon name="comment" size={13} />
    </ActionIcon>
  );
}
