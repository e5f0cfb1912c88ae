import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";

import type { Question } from "../account/Dialog";
import { RowButton } from "../account/RowButton";
import { ACCOUNTS } from "../account/useChange";
import { api, unwrap } from "../api/client";
import type { Invitation } from "../api/schema";
import { formatTime } from "../lib/format";
import { type Column, DataTable } from "../ui/DataTable";
import { Paged, usePaging } from "../ui/Paged";
import { Panel } from "../ui/Panel";
import { revokeLink } from "./questions";

export function OpenLinks({ ask }: { ask: (question: Question) => void }) {
  const { t } = useTranslation();
  const paging = usePaging("links", 15);
  const query = useQuery({
    queryKey: [ACCOUNTS, "invitations", paging.query],
    queryFn: () => unwrap(api.GET("/api/v1/invitations/", { params: { query: paging.query } })),
    placeholderData: keepPreviousData,
  });
  if (query.isPending || query.data?.count === 0) return null;
  const columns: Column<Invitation>[] = [
    { id: "name", label: t("signIn.name"), cell: (row) => row.name },
    {
      id: "purpose",
      label: t("people.purpose"),
      width: 240,
      cell: ({ is_reset, role }) =>
        is_reset ? t("people.passwordReset") : t("people.invitedAs", { role: t(`roles.${role}.name`) }),
    },
    { id: "by", label: t("people.madeBy"), width: 180, cell: (row) => row.created_by },
    { id: "expires", label: t("tokens.expires"), width: 180, cell: (row) => formatTime(row.expires_at) },
    {
      id: "actions",
      label: t("people.actions"),
      width: 100,
      numeric: true,
      cell: (row) => <RowButton label={t("tokens.revoke")} of={row.name} onClick={() => ask(revokeLink(row))} />,
    },
  ];
  return (
    <Panel title={t("people.links")}>
      <Paged paging={paging} query={query} empty={null}>
        {(rows) => <DataTable label={t("people.links")} columns={columns} rows={rows} />}
      </Paged>
    </Panel>
  );
}
