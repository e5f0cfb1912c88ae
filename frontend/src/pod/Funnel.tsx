import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

import type { Explanation } from "../api/schema";
import { formatList, formatNumber, formatSigned } from "../lib/format";
import { pluginColor } from "../lib/pluginColor";
import { useView } from "../lib/useView";
import { PluginLabel } from "../ui/Labels";
import { Panel, PanelNote } from "../ui/Panel";
import classes from "./Funnel.module.css";
import { feasibleNodes } from "./verdict";

export function Funnel({ explanation }: { explanation: Explanation }) {
  const { t } = useTranslation();
  const view = useView();
  const { funnel, examined, nodes } = explanation;
  const chosen = view.get("fails");
  const ran = funnel.filter((step) => !step.skipped || step.eliminated > 0);
  const skipped = funnel.filter((step) => !ran.includes(step)).map((step) => step.plugin);
  const feasible = feasibleNodes(explanation).length;
  const start = examined < nodes.length ? t("pod.funnel.examined", { total: nodes.length }) : t("pod.funnel.all");
  return (
    <Panel title={t("pod.funnel.title")} hint={t("pod.funnel.hint")}>
      <ol className={classes.funnel}>
        <li>
          <Step label={start} remaining={examined} of={examined} />
        </li>
        {ran.map(({ plugin, eliminated, remaining }) => (
          <li key={plugin}>
            <button
              aria-pressed={plugin === chosen}
              title={t("pod.funnel.show", { plugin })}
              onClick={() => view.set({ fails: plugin === chosen ? undefined : plugin, nodes: undefined })}
            >
              <Step
                label={<PluginLabel plugin={plugin} />}
                remaining={remaining}
                of={examined}
                lost={{ nodes: eliminated, color: pluginColor(plugin) }}
              />
            </button>
          </li>
        ))}
        <li className={classes.end} style={{ color: feasible > 0 ? "var(--good)" : "var(--bad)" }}>
          <Step label={t("pod.funnel.feasible")} remaining={feasible} of={examined} />
        </li>
      </ol>
      {skipped.length > 0 && <PanelNote>{t("pod.funnel.skipped", { plugins: formatList(skipped) })}</PanelNote>}
    </Panel>
  );
}

interface StepProps {
  label: ReactNode;
  remaining: number;
  of: number;
  lost?: { nodes: number; color: string };
}

function Step({ label, remaining, of, lost }: StepProps) {
  const width = (nodes: number) => `${(100 * nodes) / of}%`;
  return (
    <span className={classes.step}>
      <span className="clip">{label}</span> <b className="number">{!!lost?.nodes && formatSigned(-lost.nodes)}</b>{" "}
      <span className={`number ${classes.remaining}`}>{formatNumber(remaining)}</span>
      <span className={classes.bar}>
        {remaining > 0 && <i className={classes.kept} style={{ width: width(remaining) }} />}
        {!!lost?.nodes && <i style={{ width: width(lost.nodes), background: lost.color }} />}
      </span>
    </span>
  );
}
