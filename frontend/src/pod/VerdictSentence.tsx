import { Trans } from "react-i18next";

import type { Explanation } from "../api/schema";
import { PluginLabel } from "../ui/Labels";
import { verdictOf } from "./verdict";

export function Name({ value }: { value?: string | null }) {
  return <b className="mono">{value}</b>;
}

export function VerdictSentence({ explanation }: { explanation: Explanation }) {
  const { key, numbers, rival, plugin = "" } = verdictOf(explanation);
  return (
    <Trans
      i18nKey={key}
      count={numbers?.count}
      values={numbers}
      components={{
        node: <Name value={explanation.node} />,
        rival: <Name value={rival} />,
        plugin: <PluginLabel plugin={plugin} />,
      }}
    />
  );
}
