import { Button, NumberInput, SimpleGrid, TextInput } from "@mantine/core";
import { useSetState } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, useNavigate, useSearchParams } from "react-router";

import { api, unwrap } from "../api/client";
import { runQuery } from "../api/runs";
import type { Run } from "../api/schema";
import { useCanWrite } from "../api/session";
import { clusterQuery } from "../clusters/queries";
import { formatList } from "../lib/format";
import { paths } from "../lib/paths";
import { useTitle } from "../lib/useTitle";
import { useView } from "../lib/useView";
import { ScenarioField, useScenarioDraft } from "../pending/ScenarioField";
import { ConfigPicker, NEW, useConfigChoice } from "../snapshots/ConfigPicker";
import { ProfileField } from "../snapshots/ProfileField";
import { useWindowDrop } from "../snapshots/useWindowDrop";
import { Heading } from "../ui/Heading";
import { Panel, PanelBody } from "../ui/Panel";
import { Empty, Loaded, Problem } from "../ui/States";
import { Banner } from "./Banners";
import { TitleAndReason } from "./Dialogs";
import classes from "./Proposal.module.css";
import { RequirementsField } from "./RequirementsField";
import { SnapshotsField, useSnapshots } from "./SnapshotsField";

export function NewProposalScreen() {
  const { t } = useTranslation();
  const like = useView().get("like");
  const run = useQuery({ ...runQuery(like ?? ""), enabled: Boolean(like) });
  const wayOut = <Link to={paths.proposals()}>{t("proposals.toList")}</Link>;
  useTitle(t("proposals.new.title"));
  if (!useCanWrite()) return <Empty title={t("proposals.new.viewer")}>{wayOut}</Empty>;
  if (!like) return <Form />;
  return (
    <Loaded query={run} wayOut={wayOut}>
      {(found) => <Form like={found} />}
    </Loaded>
  );
}

/** It starts from the address, and from the options of the run that it is `like`. */
function Form({ like }: { like?: Run }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [given] = useSearchParams();
  const [proposed, base] = [useConfigChoice(given.get("proposed") || NEW), useConfigChoice(given.get("base"))];
  const scenario = useScenarioDraft(like?.scenario);
  const [fields, change] = useSetState({
    title: given.get("title") ?? "",
    description: given.get("description") ?? "",
    snapshots: [...new Set(given.getAll("snapshot").filter(Boolean))],
    requirements: given.getAll("require"),
    profile: given.get("profile") ?? like?.profile ?? "",
    version: like?.kubernetes_version ?? "",
    seeds: 5,
  });
  useWindowDrop(([file]) => void proposed.readFile(file));
  const clusterId = useSnapshots(fields.snapshots)[0]?.cluster;
  const cluster = useQuery({ ...clusterQuery(clusterId ?? ""), enabled: Boolean(clusterId) }).data;

  const open = useMutation({
    mutationFn: async () => {
      const { profile, version, ...rest } = fields;
      if (rest.snapshots.length === 0) throw new Error(t("proposals.new.needsSnapshot"));
      const body = {
        ...rest,
        proposed: (await proposed.store())!,
        base: await base.store(),
        profile: profile || undefined,
        kubernetes_version: version || undefined,
        scenario: scenario.value,
        ties: like?.ties,
      };
      return unwrap(api.POST("/api/v1/proposals/", { body }));
    },
    onSuccess: ({ id }) => navigate(paths.proposal(id), { replace: true }),
  });

  const current = cluster?.config_name;
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        open.mutate();
      }}
    >
      <Heading title={t("proposals.new.title")}>
        <p className="muted">{t("proposals.new.lead")}</p>
      </Heading>
      <div className={classes.columns}>
        <div className="stack">
          <Panel title={t("proposals.new.change")} hint={t("proposals.new.dropHint")}>
            <PanelBody>
              <TitleAndReason value={fields} onChange={change} />
              <ConfigPicker withoutEditor choice={proposed} label={t("proposals.fields.proposed")} automatic={null} />
              <ConfigPicker
                withoutEditor
                choice={base}
                label={t("proposals.fields.base")}
                automatic={current ? t("proposals.new.currentBase", { name: current }) : t("config.defaults")}
              />
            </PanelBody>
          </Panel>
          {cluster?.config && base.selected && base.selected !== cluster.config && (
            <Banner text={t("proposals.new.otherBase", { cluster: cluster.name })} />
          )}
          {open.error && <Problem title={t("proposals.new.failed")} cause={open.error.message} />}
          <div className="row">
            <Button type="submit" variant="filled" loading={open.isPending}>
              {t("proposals.new.submit")}
            </Button>
            {proposed.selected === NEW && (
              <Link to={paths.editor(fields.snapshots[0] ? { snapshot: fields.snapshots[0] } : undefined)}>
                {t("proposals.new.useEditor")}
              </Link>
            )}
          </div>
        </div>
        <Panel title={t("proposals.new.comparison")}>
          <PanelBody>
            <SnapshotsField value={fields.snapshots} onChange={(snapshots) => change({ snapshots })} />
            <RequirementsField
              value={fields.requirements}
              description={
                cluster?.requirements.length
                  ? t("proposals.new.clusterRequires", { requirements: formatList(cluster.requirements) })
                  : t("proposals.new.requirementsHint")
              }
              onChange={(requirements) => change({ requirements })}
            />
            <ProfileField
              profiles={proposed.profiles}
              value={fields.profile}
              onChange={(profile) => change({ profile })}
            />
            <SimpleGrid cols={2} spacing="sm">
              <NumberInput
                label={t("proposals.facts.seeds")}
                min={1}
                allowDecimal={false}
                allowNegative={false}
                defaultValue={fields.seeds}
                onChange={(seeds) => change({ seeds: Number(seeds) })}
              />
              <TextInput
                label={t("newRun.version")}
                placeholder={t("newRun.versionDefault")}
                value={fields.version}
                onChange={({ target }) => change({ version: target.value.trim() })}
              />
            </SimpleGrid>
            <ScenarioField draft={scenario} />
          </PanelBody>
        </Panel>
      </div>
    </form>
  );
}
