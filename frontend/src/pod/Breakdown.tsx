import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { Trans, useTranslation } from "react-i18next";
import { Link } from "react-router";

import { explanationQuery } from "../api/runs";
import type { Explanation, NodeResult } from "../api/schema";
import { serverText } from "../i18n/serverText";
import { formatNumber, formatSigned } from "../lib/format";
import { paths } from "../lib/paths";
import { useRun } from "../run/useRun";
import { PluginLabel } from "../ui/Labels";
import { PanelNote } from "../ui/Panel";
import classes from "./Scores.module.css";
import { Name } from "./VerdictSentence";

interface BreakdownProps {
  explanation: Explanation;
  node: NodeResult;
  /** The node to measure it against. */
  rival: NodeResult;
}

/** One node's arithmetic, plugin by plugin. */
export function Breakdown({ explanation, node, rival }: BreakdownProps) {
  const { t } = useTranslation();
  const run = useRun();
  const { detailed, error } = useDetailedScores(explanation.pod, node);
  return (
    <div className={classes.breakdown}>
      <header>
        <Name value={node.name} />
        <span className="muted clip">
          <Trans i18nKey="pod.scores.versus" components={{ node: <Name value={rival.name} /> }} />
        </span>
        <Link to={paths.heatmap(run.id, { node: node.name })}>{t("pod.scores.onHeatmap")}</Link>
      </header>
      <table aria-label={t("pod.scores.breakdown", { node: node.name })}>
        <thead>
          <tr>
            <th scope="col">{t("pod.scores.plugin")}</th>
            {(["raw", "normalized", "weight", "weighted", "difference"] as const).map((column) => (
              <th key={column} scope="col" className="number">
                {t(`pod.scores.${column}`)}
              </th>
            ))}
            <th scope="col">{t("pod.scores.detail")}</th>
          </tr>
        </thead>
        <tbody>
          {explanation.scorers.map(({ plugin }) => {
            const score = node.scores[plugin];
            const detail = detailed[plugin]?.detail;
            return (
              score && (
                <tr key={plugin}>
                  <th scope="row">
                    <PluginLabel plugin={plugin} />
                  </th>
                  <td className="number">{formatNumber(score.raw)}</td>
                  <td className="number">{formatNumber(score.normalized)}</td>
                  <td className="number">{score.weight ? `×${formatNumber(score.weight)}` : t("weights.off")}</td>
                  <td className={`number ${classes.points}`}>{formatNumber(score.weighted)}</td>
                  <Difference points={score.weighted - (rival.scores[plugin]?.weighted ?? 0)} />
                  <td className={classes.detail}>{detail && serverText(detail)}</td>
                </tr>
              )
            );
          })}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colSpan={4}>
              {t("pod.scores.total")}
            </th>
            <td className={`number ${classes.points}`}>{formatNumber(node.total ?? 0)}</td>
            <Difference points={(node.total ?? 0) - (rival.total ?? 0)} />
          </tr>
        </tfoot>
      </table>
      {error && <PanelNote>{serverText(error.message)}</PanelNote>}
    </div>
  );
}

function Difference({ points }: { points: number }) {
  return (
    <td className={`number ${classes.difference}`} data-sign={Math.sign(points)}>
      {formatSigned(points)}
    </td>
  );
}

/** Only the leading nodes come with details. Another's are fetched once the selection rests on it. */
function useDetailedScores(pod: string, node: NodeResult) {
  const [resting] = useDebouncedValue(node.name, 200);
  const { data, error } = useQuery({
    ...explanationQuery(useRun().id, pod, node.name),
    enabled: resting === node.name && !Object.values(node.scores).some((score) => score.detail),
  });
  return { detailed: data?.nodes.find(({ name }) => name === node.name)?.scores ?? node.scores, error };
}
