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
import { Icon } from "../ui/Icon";

const AUTOMATIC = "";
const NEW = "new";

export function useConfigChoice(initial?: string | null) {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const stored = useQuery(configsQuery).data?.results ?? [];
  const [selected, select] = useState(initial ?? AUTOMATIC);
  const [draft, setDraft] = useState({ name: "", text: "" });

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
  return { stored, selected, select, draft, setDraft, profiles, store };
}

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

export function ConfigPicker({ choice }: { choice: ReturnType<typeof useConfigChoice> }) {
  const { t } = useTranslation();
  const { stored, selected, select, draft, setDraft } = choice;
  const readFile = async (file: File | null) => file && setDraft({ name: file.name, text: await file.text() });
  return (
    <>
      <NativeSelect label={t("config.label")} value={selected} onChange={({ target }) => select(target.value)}>
        <option value={AUTOMATIC}>{t("config.automatic")}</option>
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
      {selected !== NEW && <EditorLink from={selected} />}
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
