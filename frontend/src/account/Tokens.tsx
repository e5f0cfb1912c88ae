import { Button, TextInput } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useState } from "react";
import { useTranslation } from "react-i18next";

import { api, unwrap } from "../api/client";
import type { Token } from "../api/schema";
import { formatTime } from "../lib/format";
import { type Column, DataTable } from "../ui/DataTable";
import { Icon } from "../ui/Icon";
import { Tag } from "../ui/Labels";
import { Paged, usePaging } from "../ui/Paged";
import { Panel } from "../ui/Panel";
import { Empty } from "../ui/States";
import { Dialog, type Question } from "./Dialog";
import { REQUIRED } from "./Form";
import { Lifetime } from "./Lifetime";
import { RowButton } from "./RowButton";
import { ACCOUNTS } from "./useChange";

/** One's own tokens, or for an admin everyone's. */
export function Tokens({ everyone = false, search }: { everyone?: boolean; search?: string }) {
  useTranslation();
  const [question, ask] = useState<Question>();
  const paging = usePaging("tokens", 15);
  const filters = { ...paging.query, everyone, search };
  const query = useQuery({
    queryKey: [ACCOUNTS, "tokens", filters],
    queryFn: () => unwrap(api.GET("/api/v1/tokens/", { params: { query: filters } })),
    placeholderData: keepPreviousData,
  });
  const title = t(everyone ? "tokens.everyones" : "tokens.title");
  const create = !everyone && (
    <Button leftSection={<Icon name="plus" />} onClick={() => ask(creation())}>
      {t("tokens.new")}
    </Button>
  );
  const columns = columnsOf(ask).filter(({ id }) => everyone || id !== "owner");
  return (
    <Panel title={title} hint={t("tokens.hint")} controls={create}>
      <Paged paging={paging} query={query} empty={<Empty title={t("tokens.none")} />}>
        {(rows) => <DataTable label={title} columns={columns} rows={rows} />}
      </Paged>
      <Dialog question={question} onClose={() => ask(undefined)} />
    </Panel>
  );
}

function columnsOf(ask: (question: Question) => void): Column<Token>[] {
  return [
    {
      id: "name",
      label: t("tokens.name"),
      cell: ({ name, is_current }) => (
        <span className="row">
          <span className="clip" title={name}>
            {name}
          </span>
          {is_current && <Tag>{t("tokens.current")}</Tag>}
        </span>
      ),
    },
    { id: "owner", label: t("tokens.owner"), width: "18%", cell: (row) => row.owner },
    { id: "created", label: t("tokens.created"), width: 180, cell: (row) => formatTime(row.created_at) },
    { id: "used", label: t("tokens.lastUsed"), width: 180, cell: (row) => <TimeOrNever at={row.last_used_at} /> },
    {
      id: "expires",
      label: t("tokens.expires"),
      width: 180,
      cell: (row) =>
        row.has_expired ? <Tag color="var(--warn)">{t("tokens.expired")}</Tag> : <TimeOrNever at={row.expires_at} />,
    },
    {
      id: "actions",
      label: t("people.actions"),
      width: 100,
      numeric: true,
      cell: (row) => <RowButton label={t("tokens.revoke")} of={row.name} onClick={() => ask(revocation(row))} />,
    },
  ];
}

export function TimeOrNever({ at }: { at: string | null }) {
  return at ? formatTime(at) : <span className="muted">{t("tokens.never")}</span>;
}

function creation(): Question {
  return {
    title: t("tokens.new"),
    body: (
      <>
        <TextInput
          {...REQUIRED}
          data-autofocus
          name="name"
          maxLength={100}
          autoComplete="off"
          label={t("tokens.name")}
        />
        <Lifetime choices={[7, 30, 90, 365, 0]} initial={90} />
      </>
    ),
    submit: t("tokens.create"),
    send: async (value) => {
      const body = { name: value("name"), expires_in_days: Number(value("days")) || null };
      const { secret, token } = await unwrap(api.POST("/api/v1/tokens/", { body }));
      const end = token.expires_at ? t("tokens.until", { time: formatTime(token.expires_at) }) : t("tokens.lasting");
      return { text: secret, note: end };
    },
  };
}

function revocation({ id, name, owner, is_current }: Token): Question {
  return {
    title: t("tokens.revokeTitle"),
    body: (
      <p>
        {t("tokens.revokeBody", { name, owner })} {is_current && <strong>{t("tokens.signsYouOut")}</strong>}
      </p>
    ),
    submit: t("tokens.revoke"),
    harmful: true,
    send: async () => void (await unwrap(api.DELETE("/api/v1/tokens/{id}/", { params: { path: { id } } }))),
  };
}
