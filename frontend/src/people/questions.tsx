import { Radio, TextInput } from "@mantine/core";
import { t } from "i18next";

import type { Question, Secret } from "../account/Dialog";
import { USER_NAME } from "../account/Form";
import { Lifetime } from "../account/Lifetime";
import { api, unwrap } from "../api/client";
import type { Invitation, IssuedLink, PatchedPersonChangeRequest, Person } from "../api/schema";
import { type Role, ROLES } from "../api/session";
import { formatTime } from "../lib/format";

function roleField(initial: Role) {
  return (
    <Radio.Group name="role" size="xs" label={t("people.role")} defaultValue={initial}>
      {ROLES.map((role) => (
        <Radio
          key={role}
          mt={8}
          value={role}
          label={t(`roles.${role}.name`)}
          description={t(`roles.${role}.meaning`)}
          styles={{ description: { marginTop: 1 } }}
        />
      ))}
    </Radio.Group>
  );
}

function secretOf({ link, invitation: { name, expires_at } }: IssuedLink): Secret {
  return {
    text: new URL(link, window.location.origin).href,
    note: t("people.sendLink", { name, time: formatTime(expires_at) }),
  };
}

async function update(id: number, body: PatchedPersonChangeRequest): Promise<void> {
  await unwrap(api.PATCH("/api/v1/people/{id}/", { params: { path: { id } }, body }));
}

export function invite(): Question {
  return {
    title: t("people.invite"),
    body: (
      <>
        <TextInput {...USER_NAME} autoComplete="off" label={t("signIn.name")} description={t("people.nameRule")} />
        {roleField("author")}
        <Lifetime choices={[1, 7, 30]} initial={7} />
      </>
    ),
    submit: t("people.makeLink"),
    send: async (value) => {
      const body = { name: value("name"), role: value("role") as Role, expires_in_days: Number(value("days")) };
      return secretOf(await unwrap(api.POST("/api/v1/invitations/", { body })));
    },
  };
}

export function changeRole({ id, name, role, uses_single_sign_on }: Person): Question {
  return {
    title: t("people.roleOf", { name }),
    body: (
      <>
        {roleField(role)}
        {uses_single_sign_on && <p className="muted">{t("people.groupsWin")}</p>}
      </>
    ),
    submit: t("people.changeRole"),
    send: (value) => update(id, { role: value("role") as Role }),
  };
}

export function switchActive({ id, name, is_active }: Person): Question {
  const action = is_active ? "deactivate" : "reactivate";
  return {
    title: t(`people.${action}Title`, { name }),
    body: <p>{t(`people.${action}Body`)}</p>,
    submit: t(`people.${action}`),
    harmful: is_active,
    send: () => update(id, { is_active: !is_active }),
  };
}

export function resetPassword({ id, name }: Person): Question {
  return {
    title: t("people.resetTitle", { name }),
    body: <p>{t("people.resetBody")}</p>,
    submit: t("people.makeLink"),
    send: async () =>
      secretOf(await unwrap(api.POST("/api/v1/people/{id}/password-reset/", { params: { path: { id } } }))),
  };
}

export function revokeLink({ id, name }: Invitation): Question {
  return {
    title: t("people.revokeTitle"),
    body: <p>{t("people.revokeBody", { name })}</p>,
    submit: t("tokens.revoke"),
    harmful: true,
    send: async () => void (await unwrap(api.DELETE("/api/v1/invitations/{id}/", { params: { path: { id } } }))),
  };
}
