import { Button, FileButton, NativeSelect, Textarea, TextInput } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useParams } from "react-router";

import { api, unwrap } from "../api/client";
import { runQuery } from "../api/runs";
import { configsQuery } from "../api/snapshots";
import { formatTime } from "../lib/format";
import { paths } from "../lib/paths";
import { configLabel } from "../proposals/ConfigLink";
import { Icon } from "../ui/Icon";

const AUTOMATIC = "";
export const NEW = "new";
/** No configuration comes near it. A dump that is chosen by mistake would freeze the text box. */
const MOST_BYTES = 2 ** 20;

export function useConfigChoice(initial?: string | null) {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const stored = useQuery(configsQuery).data?.results ?? [];
  const [selected, select] = useState(initial ?? AUTOMATIC);
  const [draft, setDraft] = useState({ name: "", text: "" });
  const [oversized, setOversized] = useState<string>();

  async function readFile(file?: File | null) {
    if (!file) return;
    select(NEW);
    setOversized(file.size > MOST_BYTES ? file.name : undefined);
    if (file.size <= MOST_BYTES) setDraft({ name: file.name, text: await file.text() });
  }

  /** Gives the chosen configuration's id, storing it first if it is new. */
  async function store(): Promise<string | undefined> {
    if (selected !== NEW) return selected || undefined;
    const body = { name: draft.name || t("config.pastedName"), text: draft.text };
    const { id } = await unwrap(api.POST("/api/v1/configs/", { body }));
    await queryClient.invalidateQueries(configsQuery);
    select(id); // A second attempt must not store it again.
    return id;
  }

  const profiles = stored.find(({ id }) => id === selected)?.profiles ?? [];
  return { stored, selected, select, draft, setDraft, profiles, store, readFile, oversized };
}

export type ConfigChoice = ReturnType<typeof useConfigChoice>;

/** Opens the editor on the chosen configuration, and on the snapshot of the screen, if it has one. */
function EditorLink({ from }: { from: string }) {
  const { t } = useTranslation();
  const { snapshotId, runId = "" } = useParams();
  const run = useQuery({ ...runQuery(runId), enabled: runId !== "" }).data;
  const snapshot = snapshotId ?? run?.snapshot;
  return (
    <Link to={paths.editor({ ...(from && { from }), ...(snapshot && { snapshot }) })} style={{ justifySelf: "start" }}>
      {t("editor.open")}
    </Link>
  );
}

interface ConfigPickerProps {
  choice: ConfigChoice;
  label?: string;
  /** What choosing none means. With null, one must be chosen. */
  automatic?: string | null;
  /** For a form that would lose its other fields on the way to the editor. */
  withoutEditor?: boolean;
}

export function ConfigPicker({ choice, label, automatic, withoutEditor }: ConfigPickerProps) {
  const { t } = useTranslation();
  const { stored, selected, select, draft, setDraft, readFile, oversized } = choice;
  const isListed = [AUTOMATIC, NEW, ...stored.map(({ id }) => id)].includes(selected);
  return (
    <>
      <NativeSelect label={label ?? t("config.label")} value={selected} onChange={({ target }) => select(target.value)}>
        {automatic !== null && <option value={AUTOMATIC}>{automatic ?? t("config.automatic")}</option>}
        {!isListed && <option value={selected}>{configLabel(selected, selected)}</option>}
        <option value={NEW}>{t("config.paste")}</option>
        {stored.length > 0 && (
          <optgroup label={t("config.stored")}>
            {stored.map(({ id, name, created_at }) => (
              <option key={id} value={id}>
                {name} · {formatTime(created_at)}
              </option>
            ))}
          </optgroup>
        )}
      </NativeSelect>
      {selected !== NEW && !withoutEditor && <EditorLink from={selected} />}
      {selected === NEW && (
        <>
          <Textarea
            aria-label={t("config.text")}
            placeholder={"apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration"}
            rows={8}
            resize="vertical"
            spellCheck={false}
            styles={{ input: { fontFamily: "var(--mono)" } }}
            value={draft.text}
            error={oversized && t("config.oversized", { name: oversized })}
            onChange={({ target }) => setDraft({ ...draft, text: target.value })}
          />
          <div className="row">
            <TextInput
              flex={1}
              aria-label={t("config.name")}
              placeholder={t("config.name")}
              value={draft.name}
              onChange={({ target }) => setDraft({ ...draft, name: target.value })}
            />
            <FileButton onChange={readFile}>
              {(props) => (
                <Button {...props} leftSection={<Icon name="upload" />}>
                  {t("config.upload")}
                </Button>
              )}
            </FileButton>
          </div>
        </>
      )}
    </>
  );
}
