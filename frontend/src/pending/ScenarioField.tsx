import { Textarea } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";

import type { Steps } from "./steps";
import { useYaml } from "./useYaml";

const EXAMPLE = "- addNodes: {like: worker-0, count: 2}";

/** `value` is what to send: the steps that the form began with, until their text is edited. */
export function useScenarioDraft(initial: Steps = []) {
  const [edited, edit] = useState<string>();
  const text = useYaml(initial);
  return { text: edited ?? text, value: edited ?? initial, edit };
}

export function ScenarioField({ draft }: { draft: ReturnType<typeof useScenarioDraft> }) {
  const { t } = useTranslation();
  return (
    <Textarea
      label={t("pending.scenario.field")}
      description={t("pending.scenario.fieldHint")}
      placeholder={EXAMPLE}
      rows={Math.min(Math.max(draft.text.split("\n").length, 3), 10)}
      resize="vertical"
      spellCheck={false}
      styles={{ input: { fontFamily: "var(--mono)" }, description: { fontSize: 12 } }}
      value={draft.text}
      onChange={({ target }) => draft.edit(target.value)}
    />
  );
}
