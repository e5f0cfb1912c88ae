import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, useParams } from "react-router";

import { explanationQuery } from "../api/runs";
import type { Explanation } from "../api/schema";
import { formatAmount, formatList, formatNumber } from "../lib/format";
import { paths } from "../lib/paths";
import { useTitle } from "../lib/useTitle";
import { RunFindings } from "../lint/RunFindings";
import { useRun } from "../run/useRun";
import { Heading } from "../ui/Heading";
import { Facts, OutcomeLabel, PodName, WorkloadLink } from "../ui/Labels";
import { Loaded } from "../ui/States";
import { Warnings } from "../ui/Warnings";
import { Funnel } from "./Funnel";
import { Messages } from "./Messages";
import classes from "./Pod.module.css";
import { RuledOutNodes } from "./RuledOutNodes";
import { Scores } from "./Scores";
import { VerdictCard } from "./VerdictCard";

export function PodScreen() {
  const { t } = useTranslation();
  const run = useRun();
  const { namespace, name } = useParams();
  const pod = `${namespace}/${name}`;
  const query = useQuery(explanationQuery(run.id, pod));
  useTitle(pod, run.snapshot_name);
  return (
    <Loaded query={query} label={t("pod.explaining")} wayOut={<Link to={paths.run(run.id)}>{t("pod.backToRun")}</Link>}>
      {(explanation) => (
        <div key={pod} className="stack">
          <PodHeading explanation={explanation} />
          <VerdictCard explanation={explanation} />
          <Warnings notices={explanation.warnings} runId={run.id} />
          <RunFindings pod={pod} />
          <Evidence explanation={explanation} />
        </div>
      )}
    </Loaded>
  );
}

function PodHeading({ explanation }: { explanation: Explanation }) {
  const { t } = useTranslation();
  const run = useRun();
  const { pod, outcome, workload, requests, priority, profile, step } = explanation;
  const amounts = Object.entries(requests)
    .toSorted(([a], [b]) => a.localeCompare(b))
    .map(([resource, amount]) =>
      resource === "cpu" ? formatAmount(resource, amount) : `${formatAmount(resource, amount)} ${resource}`,
    );
  const siblings = (
    <WorkloadLink runId={run.id} workload={workload} outcome={outcome === "bound" ? outcome : undefined} />
  );
  return (
    <Heading title={<PodName pod={pod} />} badge={<OutcomeLabel outcome={outcome} />}>
      <Facts
        facts={[
          [t("pod.facts.workload"), workload === `Pod/${pod}` ? null : siblings],
          [t("pod.facts.requests"), formatList(amounts) || t("pod.facts.noRequests")],
          [t("pod.facts.priority"), formatNumber(priority)],
          [t("pod.facts.profile"), profile],
          [t("pod.facts.step"), step === null ? null : t("pod.facts.stepNumber", { step: step + 1 })],
        ]}
      />
    </Heading>
  );
}

function Evidence({ explanation }: { explanation: Explanation }) {
  if (explanation.examined === 0) return <Messages explanation={explanation} />;
  return (
    <div className={classes.columns}>
      <div className={classes.side}>
        <Funnel explanation={explanation} />
      </div>
      <div className="stack">
        <Messages explanation={explanation} />
        {explanation.contest && <Scores explanation={explanation} />}
        <RuledOutNodes explanation={explanation} />
      </div>
    </div>
  );
}
