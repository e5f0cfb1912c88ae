import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useId, useMemo } from "react";
import { Trans, useTranslation } from "react-i18next";
import { useNavigate } from "react-router";

import { api, unwrap } from "../api/client";
import type { Explanation, NodeResult, Scorer } from "../api/schema";
import { useCanWrite } from "../api/session";
import { formatList } from "../lib/format";
import { paths } from "../lib/paths";
import { Name } from "../pod/VerdictSentence";
import { titleOfWeights } from "../proposals/titles";
import { useRun } from "../run/useRun";
import { Problem } from "../ui/States";
import { leadersOf, type Weights, winnersAlong } from "./reweigh";
import classes from "./Sliders.module.css";
import { WeightSlider } from "./WeightSlider";

interface SlidersProps {
  explanation: Explanation;
  /** The scored nodes under `weights`, best first. */
  nodes: NodeResult[];
  weights: Weights;
  onChange: (weights: Weights) => void;
}

export function Sliders({ explanation, nodes, weights, onChange }: SlidersProps) {
  const { t } = useTranslation();
  const titleId = useId();
  const { scorers, contest } = explanation;
  const leaders = leadersOf(nodes);
  const holder = leaders.length === 1 ? leaders[0] : leaders.find((name) => name === contest?.winner);
  const idle = useMemo(() => idleScorers(explanation), [explanation]);
  const isMoved = Object.keys(weights).length > 0;
  const slider = (scorer: Scorer) => (
    <WeightSlider
      key={scorer.plugin}
      scorer={scorer}
      weight={weights[scorer.plugin] ?? scorer.weight}
      stretches={idle.includes(scorer) ? [] : winnersAlong(nodes, scorer.plugin)}
      holder={holder}
      onChange={(weight) => onChange({ ...weights, [scorer.plugin]: weight })}
    />
  );
  return (
    <section aria-labelledby={titleId} className={classes.sliders}>
      <header>
        <h3 id={titleId}>{t("weights.sliders.title")}</h3>
        <p role="status" className={isMoved ? "clip" : "clip muted"}>
          {isMoved ? <Outcome {...{ explanation, nodes, weights, leaders }} /> : t("weights.sliders.hint")}
        </p>
        <Button size="compact-xs" disabled={!isMoved} onClick={() => onChange({})}>
          {t("weights.sliders.reset")}
        </Button>
      </header>
      <ul>{scorers.filter((scorer) => !idle.includes(scorer)).map(slider)}</ul>
      {idle.length > 0 && (
        <details>
          <summary>
            {t("weights.sliders.idle", {
              plugins: formatList(
                idle.map(({ plugin }) => (plugin in weights ? `${plugin} ×${weights[plugin]}` : plugin)),
              ),
            })}
          </summary>
          <ul>{idle.map(slider)}</ul>
        </details>
      )}
      <Replay explanation={explanation} weights={weights} />
    </section>
  );
}

/** Those that score all nodes alike. Their weights still count for other pods, in a replay. */
function idleScorers({ scorers, nodes }: Explanation): Scorer[] {
  const scored = nodes.filter(({ total }) => total !== null);
  return scorers.filter(({ plugin }) =>
    scored.every(({ scores }) => scores[plugin]?.normalized === scored[0]?.scores[plugin]?.normalized),
  );
}

function Outcome({ explanation, nodes, weights, leaders }: Omit<SlidersProps, "onChange"> & { leaders: string[] }) {
  const { t } = useTranslation();
  const [first, second] = nodes;
  if (explanation.scorers.every(({ plugin }) => weights[plugin] === 0)) return t("weights.outcome.unscored");
  if (leaders.length > 1) return t("weights.outcome.tie", { count: leaders.length, total: first?.total ?? 0 });
  const former = explanation.contest?.winner;
  return (
    <Trans
      i18nKey={first?.name === former ? "weights.outcome.same" : "weights.outcome.other"}
      count={(first?.total ?? 0) - (second?.total ?? 0)}
      components={{ node: <Name value={first?.name} /> }}
    />
  );
}

function Replay({ explanation, weights }: Pick<SlidersProps, "explanation" | "weights">) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { id, snapshot } = useRun();
  const { pod, profile, outcome, warnings } = explanation;
  const canReplay = useCanWrite() && !warnings.some(({ code }) => code === "no-profile");
  const replay = useMutation({
    mutationFn: () =>
      unwrap(api.POST("/api/v1/runs/{id}/replay/", { params: { path: { id } }, body: { profile, weights } })),
    onSuccess: ({ run, base }) => navigate(paths.weights(run, { base, pod })),
  });
  const changes = explanation.scorers
    .filter(({ plugin }) => plugin in weights)
    .map(({ plugin, weight }) => ({ plugin, from: weight, to: weights[plugin]! }));
  const propose = useMutation({
    mutationFn: () =>
      unwrap(api.POST("/api/v1/runs/{id}/configs/", { params: { path: { id } }, body: { profile, weights } })),
    onSuccess: ({ base, proposed }) =>
      navigate(paths.newProposal({ base, proposed, snapshot, like: id, title: titleOfWeights(changes) })),
  });
  return (
    <>
      <footer>
        <p className="muted">{t(outcome === "bound" ? "weights.sliders.heldToday" : "weights.sliders.held")}</p>
        {canReplay && (
          <>
            <Button disabled={changes.length === 0} loading={replay.isPending} onClick={() => replay.mutate()}>
              {t("weights.sliders.replay")}
            </Button>
            <Button
              variant="filled"
              disabled={changes.length === 0}
              loading={propose.isPending}
              onClick={() => propose.mutate()}
            >
              {t("proposals.propose")}
            </Button>
          </>
        )}
      </footer>
      {propose.error && <Problem title={t("proposals.failed")} cause={propose.error.message} />}
      {replay.error && <Problem title={t("weights.replayFailed")} cause={replay.error.message} />}
    </>
  );
}
