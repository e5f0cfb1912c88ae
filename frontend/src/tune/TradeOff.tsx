import { NativeSelect } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

import type { SearchDetail } from "../api/schema";
import { useView } from "../lib/useView";
import { metricLabel } from "../proposals/metrics";
import { Panel, PanelNote } from "../ui/Panel";
import { type Dot, dotsOf } from "./front";
import { KindLabel, KINDS } from "./Marker";
import { Plot } from "./Plot";
import { TrialPanel } from "./TrialPanel";
import { TrialTable } from "./TrialTable";
import classes from "./Tune.module.css";

/** The plot, the chosen trial and the table. `children` go above the table. */
export function TradeOff({ search, children }: { search: SearchDetail; children?: ReactNode }) {
  const { t } = useTranslation();
  const view = useView();
  const { trials, metric, result } = search;
  const others = Object.keys(trials[0]!.metrics).filter((name) => name !== metric);
  const varies = (name: string) => trials.some((each) => each.metrics[name] !== trials[0]!.metrics[name]);
  const wishes = [view.get("against"), result?.against, others.find(varies), others[0]];
  const against = wishes.find((name) => name && others.includes(name))!;
  const dots = dotsOf(trials, search, against, result?.winner);
  const numbered = (number: unknown) => dots.find((dot) => String(dot.trial.number) === String(number));
  const chosen = numbered(view.get("trial")) ?? numbered(result?.winner) ?? dots[0]!;
  const choose = (dot: Dot) => view.set({ trial: String(dot.trial.number) });

  const controls = (
    <label className="row muted">
      {t("tune.plot.against")}
      <NativeSelect
        aria-label={t("tune.plot.against")}
        data={others.map((value) => ({ value, label: metricLabel(value) }))}
        value={against}
        onChange={({ target }) => view.set({ against: target.value })}
      />
    </label>
  );
  return (
    <>
      <div className={classes.columns}>
        <Panel title={t("tune.plot.title")} hint={t("tune.plot.hint")} controls={controls}>
          <Plot dots={dots} metric={metric} against={against} chosen={chosen} onChoose={choose} />
          <PanelNote>
            <span className={classes.legend}>
              {KINDS.filter((kind) => dots.some((dot) => dot.kind === kind)).map((kind) => (
                <KindLabel key={kind} kind={kind} />
              ))}
            </span>
          </PanelNote>
        </Panel>
        <TrialPanel search={search} dot={chosen} />
      </div>
      {children}
      <TrialTable dots={dots} metric={metric} against={against} chosen={chosen} onChoose={choose} />
    </>
  );
}
