import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, useParams } from "react-router";

import { explanationQuery } from "../api/runs";
import type { Explanation } from "../api/schema";
import { formatNumber } from "../lib/format";
import { paths } from "../lib/paths";
import { useTitle } from "../lib/useTitle";
import { RunFindings } from "../lint/RunFindings";
import { Diagnosis } from "../pending/Diagnosis";
import { isFixable } from "../pending/fixable";
import { Fixes } from "../pending/Fixes";
import { formatRequests } from "../pending/requests";
import { ScenarioBanner } from "../pending/Scenario";
import { isHeldByKueue } from "../quotas/held";
import { useRun } from "../run/useRun";
import { Heading } from "../ui/Heading";
import { Facts, OutcomeLabel, PodName, WorkloadLink } from "../ui/Labels";
import { Loaded } from "../ui/States";
import { Warnings } from "../ui/Warnings";
import { Claims } from "./Claims";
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
          <ScenarioBanner run={run} />
          <VerdictCard explanation={explanation} />
          <Warnings notices={explanation.warnings} runId={run.id} />
          {explanation.claims?.length ? <Claims claims={explanation.claims} /> : null}
          {explanation.diagnosis && <Diagnosis diagnosis={explanation.diagnosis} />}
          {isFixable(explanation) && <Fixes pod={pod} waitsFor={explanation.shortfall?.stopped_at} />}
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
  const { pod, outcome, workload, requests, priority, profile, step, gang, gpu_share: share } = explanation;
  // A claim's devices have names, which their own panel gives.
  const gpus = share || !explanation.claims?.length ? explanation.gpus?.join(", ") : null;
  const siblings = (
    <WorkloadLink runId={run.id} workload={workload} outcome={outcome === "bound" ? outcome : undefined} />
  );
  const hasSiblings = workload !== `Pod/${pod}`;
  const heatmaps = (
    <>
      {explanation.examined > 0 && (
        <Button component={Link} to={paths.heatmap(run.id, { color: "pod", pod })}>
          {t("pending.heatmap.pod")}
        </Button>
      )}
      {isHeldByKueue(explanation) && (
        <Button component={Link} to={paths.quotas(run.id)}>
          {t("quotas.title")}
        </Button>
      )}
      {hasSiblings && (
        <Button component={Link} to={paths.heatmap(run.id, { color: "workload", workload })}>
          {t("pending.heatmap.workload")}
        </Button>
      )}
    </>
  );
  return (
    <Heading title={<PodName pod={pod} />} badge={<OutcomeLabel outcome={outcome} />} actions={heatmaps}>
      <Facts
        facts={[
          [t("pod.facts.workload"), hasSiblings ? siblings : null],
          [t("gangs.one"), gang && <Link to={paths.gang(run.id, gang)}>{gang}</Link>],
          [t("pod.facts.requests"), formatRequests(requests)],
          [t("pod.facts.gpus"), gpus],
          [t(outcome === "bound" ? "pod.facts.numaSupposed" : "pod.facts.numa"), explanation.numa_zones?.join(", ")],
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
