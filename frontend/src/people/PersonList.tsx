import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import type { Question } from "../account/Dialog";
import { RowButton } from "../account/RowButton";
import { TimeOrNever } from "../account/Tokens";
import { ACCOUNTS } from "../account/useChange";
import { api, unwrap } from "../api/client";
import type { Person } from "../api/schema";
import { sessionQuery } from "../api/session";
import { paths } from "../lib/paths";
import { type Column, DataTable } from "../ui/DataTable";
import { Tag } from "../ui/Labels";
import { Paged, usePaging } from "../ui/Paged";
import { Panel } from "../ui/Panel";
import { Empty } from "../ui/States";
import { changeRole, resetPassword, switchActive } from "./questions";

type Ask = (question: Question) => void;

export function PersonList({ search, ask }: { search?: string; ask: Ask }) {
  const { t } = useTranslation();
  const paging = usePaging("page", 25);
  const filters = { ...paging.query, search };
  const query = useQuery({
    queryKey: [ACCOUNTS, "people", filters],
    queryFn: () => unwrap(api.GET("/api/v1/people/", { params: { query: filters } })),
    placeholderData: keepPreviousData,
  });
  const columns: Column<Person>[] = [
    { id: "name", label: t("signIn.name"), cell: (row) => <Name person={row} /> },
    { id: "role", label: t("people.role"), width: 120, cell: (row) => t(`roles.${row.role}.name`) },
    {
      id: "method",
      label: t("people.signsInWith"),
      width: 160,
      cell: (row) => t(`audit.methods.${row.uses_single_sign_on ? "oidc" : row.has_password ? "password" : "neither"}`),
    },
    { id: "seen", label: t("people.lastSignIn"), width: 180, cell: (row) => <TimeOrNever at={row.last_login} /> },
    {
      id: "actions",
      label: t("people.actions"),
      width: 340,
      numeric: true,
      cell: (row) => <Actions person={row} ask={ask} />,
    },
  ];
  return (
    <Panel title={t("people.accounts")}>
      <Paged paging={paging} query={query} empty={<Empty title={t("people.none")} />}>
        {(rows) => <DataTable label={t("people.accounts")} columns={columns} rows={rows} />}
      </Paged>
    </Panel>
  );
}

function Name({ person: { name, is_active } }: { person: Person }) {
  const { t } = useTranslation();
  const isOwn = useQuery(sessionQuery).data?.name === name;
  return (
    <span className="row">
      <Link to={paths.audit({ actor: name })} className="clip" title={t("audit.onlyBy", { name })}>
        {name}
      </Link>
      {isOwn && <Tag>{t("people.you")}</Tag>}
      {!is_active && <Tag color="var(--warn)">{t("people.deactivated")}</Tag>}
    </span>
  );
}

function Actions({ person, ask }: { person: Person; ask: Ask }) {
  const { t } = useTranslation();
  const { name, is_active, uses_single_sign_on } = person;
  return (
    <>
      {is_active && !uses_single_sign_on && (
        <RowButton label={t("people.reset")} of={name} onClick={() => ask(resetPassword(person))} />
      )}
      <RowButton label={t("people.changeRole")} of={name} onClick={() => ask(changeRole(person))} />
      <RowButton
        label={t(is_active ? "people.deactivate" : "people.reactivate")}
        of={name}
        onClick={() => ask(switchActive(person))}
      />
    </>
  );
}
