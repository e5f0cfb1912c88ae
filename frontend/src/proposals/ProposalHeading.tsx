import { Button, Menu, Spoiler } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import type { Proposal, Revision } from "../api/schema";
import { formatNumber } from "../lib/format";
import { paths } from "../lib/paths";
import { Ago } from "../ui/Ago";
import { Heading } from "../ui/Heading";
import { Icon } from "../ui/Icon";
import { Facts } from "../ui/Labels";
import { Markdown } from "../ui/Markdown";
import { EditDialog, ReviseDialog, SummaryDialog } from "./Dialogs";
import classes from "./Proposal.module.css";
import type { Pair } from "./queries";
import { StateLabel } from "./StateLabel";

export function ProposalHeading({ proposal, shown, pair }: { proposal: Proposal; shown: Revision; pair: Pair }) {
  const { t } = useTranslation();
  const [dialog, open] = useState<"edit" | "revise" | "summary">();
  const close = () => open(undefined);
  const { id, allowed, cluster, revision } = proposal;
  const exported = `/api/v1/proposals/${id}/export/?revision=${shown.number}`;
  const editor = {
    from: proposal.proposed,
    snapshot: proposal.snapshots[0]!,
    proposal: id,
    revision: String(revision),
  };
  const chevron = <Icon name="down" size={12} />;
  const actions = (
    <>
      {allowed.edit && <Button onClick={() => open("edit")}>{t("proposals.edit.button")}</Button>}
      {allowed.revise && (
        <Menu position="bottom-end">
          <Menu.Target>
            <Button rightSection={chevron}>{t("proposals.revise.button")}</Button>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item component={Link} to={paths.editor(editor)}>
              {t("proposals.revise.inEditor")}
            </Menu.Item>
            <Menu.Item onClick={() => open("revise")}>{t("proposals.revise.otherwise")}</Menu.Item>
          </Menu.Dropdown>
        </Menu>
      )}
      <Menu position="bottom-end">
        <Menu.Target>
          <Button leftSection={<Icon name="download" />} rightSection={chevron}>
            {t("proposals.export.button")}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item component="a" download href={exported}>
            {t("proposals.export.yaml")}
          </Menu.Item>
          <Menu.Item component="a" download href={`${exported}&as=configmap`}>
            {t("proposals.export.configMap")}
          </Menu.Item>
          <Menu.Item disabled={shown.status !== "succeeded"} onClick={() => open("summary")}>
            {t("proposals.export.summary")}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </>
  );
  const [only, ...others] = shown.comparisons;
  const isLatest = shown.number === revision;
  return (
    <>
      <Heading title={proposal.title} badge={<StateLabel {...proposal} />} actions={actions}>
        <Facts
          facts={[
            [
              t("proposals.facts.author"),
              <>
                {proposal.author} <Ago time={proposal.created_at} />
              </>,
            ],
            [t("proposals.facts.revision"), formatNumber(shown.number)],
            [t("proposals.facts.cluster"), cluster && <Link to={paths.cluster(cluster)}>{proposal.cluster_name}</Link>],
            [
              t("proposals.facts.snapshot"),
              only && others.length === 0 ? <Link to={paths.snapshot(only.snapshot)}>{only.snapshot_name}</Link> : null,
            ],
            [t("newRun.profile"), isLatest ? proposal.profile : null],
            [
              t("proposals.facts.scenario"),
              isLatest && proposal.scenario.length > 0 ? (
                <Link to={paths.run(only!.base_run)}>
                  {t("proposals.facts.steps", { count: proposal.scenario.length })}
                </Link>
              ) : null,
            ],
          ]}
        />
      </Heading>
      {proposal.description && (
        <Spoiler
          maxHeight={84}
          className={classes.reason}
          showLabel={t("proposals.readAll")}
          hideLabel={t("common.showFewer")}
        >
          <Markdown text={proposal.description} />
        </Spoiler>
      )}
      {dialog === "edit" && <EditDialog proposal={proposal} onClose={close} />}
      {dialog === "revise" && <ReviseDialog proposal={proposal} onClose={close} />}
      {dialog === "summary" && <SummaryDialog pair={pair} onClose={close} />}
    </>
  );
}
