import { Button } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, useParams } from "react-router";

import { api, unwrap } from "../api/client";
import { isWorking } from "../api/jobs";
import type { SearchDetail } from "../api/schema";
import { useCanWrite } from "../api/session";
import { formatList, formatNumber, formatTime } from "../lib/format";
import { paths } from "../lib/paths";
import { useTitle } from "../lib/useTitle";
import { ScenarioSummary } from "../pending/Scenario";
import { ConfigLink } from "../proposals/ConfigLink";
import { MetricsTable } from "../proposals/MetricsTable";
import { Requirements } from "../proposals/Requirements";
import { Verdict } from "../proposals/Verdict";
import { Heading } from "../ui/Heading";
import { Facts } from "../ui/Labels";
import { Panel, PanelBody } from "../ui/Panel";
import { Prose } from "../ui/Prose";
import { Loaded, Problem, Working } from "../ui/States";
import { Warnings } from "../ui/Warnings";
import { Propose } from "./Propose";
import { searchQuery } from "./queries";
import { Finding } from "./SearchList";
import { TradeOff } from "./TradeOff";
import { goalText } from "./words";

export function SearchScreen() {
  const { t } = useTranslation();
  const query = useQuery(searchQuery(useParams().searchId!));
  useTitle(query.data && goalText(query.data), t("tune.title"));
  return (
    <Loaded query={query} wayOut={<Link to={paths.newSearch()}>{t("tune.title")}</Link>}>
      {(search) => (
        <div className="stack">
          <SearchHeading search={search} />
          <Status search={search} />
          {search.trials.length > 0 && (
            <TradeOff search={search}>
              <Check search={search} />
            </TradeOff>
          )}
        </div>
      )}
    </Loaded>
  );
}

function SearchHeading({ search }: { search: SearchDetail }) {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const { id, result } = search;
  const cancel = useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/searches/{id}/cancel/", { params: { path: { id } } })),
    onSettled: () => queryClient.invalidateQueries({ queryKey: ["search", id] }),
  });
  const actions = (
    <>
      {search.can_cancel && (
        <Button loading={cancel.isPending} onClick={() => cancel.mutate()}>
          {t("tune.cancel")}
        </Button>
      )}
      {useCanWrite() && !isWorking(search) && (
        <Button component={Link} to={paths.newSearch({ snapshot: search.snapshot, like: id })}>
          {t("tune.again")}
        </Button>
      )}
      {result && result.winner > 0 && <Propose search={search} trial={search.trials[result.winner]!} />}
    </>
  );
  const budget = formatNumber(search.budget);
  return (
    <>
      <Heading title={goalText(search)} badge={!isWorking(search) && <Finding search={search} />} actions={actions}>
        <Facts
          facts={[
            [
              t("tune.snapshot"),
              <Link key="link" to={paths.snapshot(search.snapshot)}>
                {search.snapshot_name}
              </Link>,
            ],
            [t("tune.base"), <ConfigLink key="base" id={search.base} name={search.base_name} />],
            [t(search.profile ? "newRun.profile" : "tune.profile"), search.profile ?? search.tune_profile],
            [
              t("pending.scenario.title"),
              search.scenario.length > 0 ? <ScenarioSummary key="steps" steps={search.scenario} /> : null,
            ],
            [t("proposals.requirements.title"), result ? null : formatList(search.requirements)],
            [t("tune.runs"), result ? t("tune.runsOf", { runs: formatNumber(result.runs), budget }) : budget],
            [t("tune.by"), search.author],
            [t("tune.started"), formatTime(search.created_at)],
          ]}
        />
      </Heading>
      {cancel.error && isWorking(search) && <Problem title={t("tune.cancelFailed")} cause={cancel.error.message} />}
    </>
  );
}

function Status({ search }: { search: SearchDetail }) {
  const { t } = useTranslation();
  const { status, result, comparison, trials } = search;
  if (status === "failed") return <Problem title={t("tune.failed")} cause={search.error} />;
  if (status === "cancelled")
    return <p className="muted">{t(trials.length ? "tune.cancelled" : "tune.cancelledEarly")}</p>;
  if (!result || !comparison) {
    const label = status === "queued" ? t("tune.queued") : t("tune.working", { count: trials.length });
    return <Working label={label} progress={search.progress} />;
  }
  return (
    <>
      <Verdict sentences={result.summary}>
        <Requirements results={comparison.requirements} />
      </Verdict>
      <Warnings notices={comparison.warnings} />
    </>
  );
}

function Check({ search: { result, comparison } }: { search: SearchDetail }) {
  const { t } = useTranslation();
  if (!result?.winner || !comparison) return null;
  return (
    <Panel title={t("tune.check.title")} hint={t("tune.check.hint", { count: comparison.seeds.length })}>
      <PanelBody>
        <p>
          {comparison.verdict.map((sentence) => (
            <span key={sentence}>
              <Prose text={sentence} />{" "}
            </span>
          ))}
        </p>
      </PanelBody>
      <MetricsTable withoutScroll metrics={comparison.metrics} marked={result.metric} />
    </Panel>
  );
}
