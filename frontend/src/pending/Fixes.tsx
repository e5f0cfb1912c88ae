import { Button } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation, useNavigate } from "react-router";

import { api, unwrap } from "../api/client";
import { isWorking } from "../api/jobs";
import { askForFixes, fixesQuery } from "../api/runs";
import type { Fix, FixSearch } from "../api/schema";
import { useCanWrite } from "../api/session";
import { cancelFixes } from "../jobs/cancel";
import { Stopped } from "../jobs/Stopped";
import { paths } from "../lib/paths";
import { useRun } from "../run/useRun";
import { CodeBlock } from "../ui/CodeBlock";
import { Icon } from "../ui/Icon";
import { linking } from "../ui/names";
import { Panel, PanelBody } from "../ui/Panel";
import { Prose } from "../ui/Prose";
import { Loaded, Problem, Working } from "../ui/States";
import { FIXES_ANCHOR } from "./fixable";
import classes from "./Fixes.module.css";
import { ScenarioText } from "./Scenario";

interface FixesProps {
  pod: string;
  /** The pod of its gang that found no node. */
  waitsFor?: string | null;
}

export function Fixes({ pod, waitsFor }: FixesProps) {
  const { t } = useTranslation();
  const query = useQuery(fixesQuery(useRun().id, pod));
  const panel = useRef<HTMLElement>(null);
  const isTarget = useLocation().hash === `#${FIXES_ANCHOR}`;
  const count = query.data?.fixes?.length ?? 0;
  // Again once the fixes are there, since the page may have been too short to scroll so far.
  useEffect(() => {
    if (isTarget) panel.current?.scrollIntoView({ block: count > 0 ? "start" : "nearest" });
  }, [isTarget, count]);
  return (
    <Panel ref={panel} title={t("pending.fixes.title")} hint={count > 0 && t("pending.fixes.hint")}>
      <Loaded query={query}>{(search) => <Search search={search} waitsFor={waitsFor} />}</Loaded>
    </Panel>
  );
}

function Search({ search, waitsFor }: { search: FixSearch } & Pick<FixesProps, "waitsFor">) {
  const { t } = useTranslation();
  const run = useRun();
  const { pod, fixes, note } = search;
  if (isWorking(search)) {
    return (
      <Working
        key={pod}
        label={t("pending.fixes.searching")}
        progress={search.progress}
        queued={search.status === "queued"}
        onCancel={cancelFixes(run.id, search)}
      />
    );
  }
  if (!fixes) return <Failed search={search} />;
  if (fixes.length === 0) {
    const linked = linking(waitsFor ? [waitsFor] : [], (name) => (
      <Link to={`${paths.pod(run.id, name)}#${FIXES_ANCHOR}`}>{name}</Link>
    ));
    return (
      <PanelBody>
        <p>
          <strong className={classes.none}>{t("pending.fixes.none")}</strong>
          {note && <Prose text={note} plain={linked} />}
        </p>
      </PanelBody>
    );
  }
  return (
    <>
      {/* First, since it may say that what follows is a last resort. */}
      {note && (
        <p className={classes.note}>
          <Icon name="info" size={14} />
          <span>
            <Prose text={note} />
          </span>
        </p>
      )}
      <ol className={classes.fixes}>
        {fixes.map((fix, index) => (
          <FixRow key={index} pod={pod} fix={fix} />
        ))}
      </ol>
    </>
  );
}

function Failed({ search }: { search: FixSearch }) {
  const { t } = useTranslation();
  const run = useRun();
  const queryClient = useQueryClient();
  const retry = async () =>
    queryClient.setQueryData(fixesQuery(run.id, search.pod).queryKey, await askForFixes(run.id, search.pod, true));
  return (
    <PanelBody>
      <Stopped
        job={search}
        failed={t("pending.fixes.failed")}
        cancelled={t("pending.fixes.cancelled")}
        onRetry={retry}
      />
    </PanelBody>
  );
}

function FixRow({ pod, fix }: { pod: string; fix: Fix }) {
  const { t } = useTranslation();
  const { snapshot, config, mode, profile, seed, ties, kubernetes_version } = useRun();
  const navigate = useNavigate();
  const canWrite = useCanWrite();
  const [showsScenario, showScenario] = useState(false);
  const body = { snapshot, config, mode, profile, seed, ties, kubernetes_version, scenario: fix.scenario };
  const trial = useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/runs/", { body })),
    onSuccess: (run) => navigate(paths.pod(run.id, pod)),
  });
  return (
    <li>
      <div className={classes.head}>
        <p>
          <span className={classes.description}>
            <Prose text={fix.description} />
          </span>{" "}
          <span className={`muted ${classes.lands}`}>
            {t("pending.fixes.lands")} <span className="mono">{fix.node}</span>
          </span>
        </p>
        <Button aria-expanded={showsScenario} onClick={() => showScenario(!showsScenario)}>
          {t("pending.fixes.scenario")}
        </Button>
        <Button
          variant="filled"
          disabled={!canWrite}
          title={canWrite ? undefined : t("pending.fixes.viewersCannot")}
          loading={trial.isPending}
          onClick={() => trial.mutate()}
        >
          {t("pending.fixes.try")}
        </Button>
      </div>
      {fix.commands.map((command) => (
        <CodeBlock key={command} text={command} />
      ))}
      {fix.caveats.map((caveat) => (
        <p key={caveat} className={classes.caveat}>
          <Icon name="info" size={13} />
          <span>
            <Prose text={caveat} />
          </span>
        </p>
      ))}
      {showsScenario && <ScenarioText steps={fix.scenario} />}
      {trial.error && <Problem title={t("pending.fixes.tryFailed")} cause={trial.error.message} />}
    </li>
  );
}
