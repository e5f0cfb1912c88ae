import { SegmentedControl } from "@mantine/core";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";

import type { Explanation } from "../api/schema";
import { formatList } from "../lib/format";
import { useView } from "../lib/useView";
import { Panel, PanelNote } from "../ui/Panel";
import { SearchBox } from "../ui/SearchBox";
import { reweigh } from "../weights/reweigh";
import { Sliders } from "../weights/Sliders";
import { useTrialWeights } from "../weights/useTrialWeights";
import { Breakdown } from "./Breakdown";
import { rankNodes } from "./ranking";
import { ScoreBars } from "./ScoreBars";
import { feasibleNodes } from "./verdict";

export function Scores({ explanation }: { explanation: Explanation }) {
  const { t } = useTranslation();
  const view = useView();
  const differences = view.get("bars") === "differences";
  const search = view.get("scored_search") ?? "";
  const [weights, setWeights] = useTrialWeights(explanation.scorers);
  const isTrial = Object.keys(weights).length > 0;
  const nodes = useMemo(() => reweigh(feasibleNodes(explanation), weights), [explanation, weights]);
  const ranked = useMemo(() => {
    const plugins = explanation.scorers.map(({ plugin }) => plugin);
    return rankNodes(nodes, plugins, differences);
  }, [explanation, nodes, differences]);

  const [first, second] = ranked;
  if (!first || !second) return null;
  const named = (name?: string | null) => ranked.find(({ node }) => node.name === name);
  const selected = named(view.get("node")) ?? (isTrial ? first : (named(explanation.node) ?? first));
  const skipped = explanation.scorers.filter((scorer) => scorer.skipped).map(({ plugin }) => plugin);
  const controls = (
    <>
      <SearchBox
        label={t("pod.nodes.search")}
        width={160}
        value={search}
        onChange={(text) => view.set({ scored_search: text })}
      />
      <SegmentedControl
        aria-label={t("pod.scores.bars")}
        data={[
          { value: "totals", label: t("pod.scores.totals") },
          { value: "differences", label: t("pod.scores.differences") },
        ]}
        value={differences ? "differences" : "totals"}
        onChange={(bars) => view.set({ bars: bars === "totals" ? undefined : bars })}
      />
    </>
  );
  return (
    <Panel
      title={t("pod.scores.title")}
      hint={t(differences ? "pod.scores.differencesHint" : "pod.scores.hint")}
      controls={controls}
    >
      <ScoreBars
        ranked={ranked}
        search={search}
        selected={selected.node.name}
        onSelect={(node) => view.set({ node })}
        own={{
          name: explanation.node,
          label: t(explanation.outcome === "bound" ? "pod.scores.own" : "pod.scores.chosen"),
        }}
        leaderLabel={isTrial ? t(second.rank === 1 ? "weights.tied" : "weights.leads") : undefined}
      />
      <Sliders explanation={explanation} nodes={nodes} weights={weights} onChange={setWeights} />
      <Breakdown explanation={explanation} node={selected.node} rival={(selected === first ? second : first).node} />
      {skipped.length > 0 && <PanelNote>{t("pod.scores.skipped", { plugins: formatList(skipped) })}</PanelNote>}
    </Panel>
  );
}
