import { Modal, TextInput } from "@mantine/core";
import { useSetState } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";

import type { Proposal } from "../api/schema";
import { ConfigPicker, useConfigChoice } from "../snapshots/ConfigPicker";
import { ProfileField } from "../snapshots/ProfileField";
import { CodeBlock } from "../ui/CodeBlock";
import { FormDialog } from "../ui/FormDialog";
import { Loaded } from "../ui/States";
import { MarkdownField } from "./MarkdownField";
import classes from "./Proposal.module.css";
import { changeProposal, type Pair, summaryQuery } from "./queries";
import { RequirementsField } from "./RequirementsField";
import { SnapshotsField } from "./SnapshotsField";
import { MAX_TITLE_LENGTH } from "./titles";

interface DialogProps {
  proposal: Proposal;
  onClose: () => void;
}

type Words = Pick<Proposal, "title" | "description">;

export function TitleAndReason({ value, onChange }: { value: Words; onChange: (change: Partial<Words>) => void }) {
  const { t } = useTranslation();
  return (
    <>
      <TextInput
        required
        withAsterisk={false}
        label={t("proposals.fields.title")}
        maxLength={MAX_TITLE_LENGTH}
        value={value.title}
        onChange={({ target }) => onChange({ title: target.value })}
      />
      <MarkdownField
        label={t("proposals.fields.reason")}
        placeholder={t("proposals.fields.reasonHint")}
        value={value.description}
        onChange={(description) => onChange({ description })}
      />
    </>
  );
}

export function EditDialog({ proposal, onClose }: DialogProps) {
  const { t } = useTranslation();
  // Only what is typed here is sent, so that someone else's edit of the other field stays.
  const [edits, edit] = useSetState<Partial<Words>>({});
  return (
    <FormDialog
      size={640}
      title={t("proposals.edit.title")}
      submit={t("editor.save")}
      action={() => changeProposal(proposal.id, edits)}
      onClose={onClose}
    >
      <TitleAndReason value={{ ...proposal, ...edits }} onChange={edit} />
    </FormDialog>
  );
}

export function ReviseDialog({ proposal, onClose }: DialogProps) {
  const { t } = useTranslation();
  const [revision] = useState(proposal.revision);
  const [proposed, base] = [useConfigChoice(proposal.proposed), useConfigChoice(proposal.base)];
  const [fields, change] = useSetState({
    snapshots: proposal.snapshots,
    requirements: proposal.own_requirements,
    profile: proposal.profile ?? "",
  });
  const revise = async () =>
    changeProposal(proposal.id, {
      ...fields,
      revision,
      proposed: await proposed.store(),
      base: (await base.store()) ?? null,
      profile: fields.profile || null,
    });
  return (
    <FormDialog
      title={t("proposals.revise.title")}
      submit={t("proposals.revise.push")}
      action={revise}
      onClose={onClose}
    >
      <p className="muted">{t("proposals.revise.hint")}</p>
      <ConfigPicker withoutEditor choice={proposed} label={t("proposals.fields.proposed")} automatic={null} />
      <ConfigPicker
        withoutEditor
        choice={base}
        label={t("proposals.fields.base")}
        automatic={t(proposal.cluster ? "proposals.revise.currentBase" : "config.defaults")}
      />
      <SnapshotsField value={fields.snapshots} onChange={(snapshots) => change({ snapshots })} />
      <RequirementsField value={fields.requirements} onChange={(requirements) => change({ requirements })} />
      <ProfileField profiles={proposed.profiles} value={fields.profile} onChange={(profile) => change({ profile })} />
    </FormDialog>
  );
}

export function SummaryDialog({ pair, onClose }: { pair: Pair; onClose: () => void }) {
  const { t } = useTranslation();
  const query = useQuery(summaryQuery(pair));
  return (
    <Modal
      opened
      size={900}
      title={t("proposals.export.summaryTitle")}
      onClose={onClose}
      closeButtonProps={{ "aria-label": t("common.close") }}
    >
      <div className={classes.summary}>
        <Loaded query={query}>{(text) => <CodeBlock text={text} />}</Loaded>
      </div>
    </Modal>
  );
}
