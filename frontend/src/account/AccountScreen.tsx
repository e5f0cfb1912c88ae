import { Button, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";

import { api, unwrap } from "../api/client";
import type { Person } from "../api/schema";
import { useTitle } from "../lib/useTitle";
import { Heading } from "../ui/Heading";
import { Tag } from "../ui/Labels";
import { Panel, PanelBody } from "../ui/Panel";
import { Loaded } from "../ui/States";
import { Dialog, type Question } from "./Dialog";
import { PASSWORD } from "./Form";
import { NewPassword } from "./NewPassword";
import { Tokens } from "./Tokens";
import { ACCOUNTS } from "./useChange";

export function AccountScreen() {
  const { t } = useTranslation();
  const query = useQuery({ queryKey: [ACCOUNTS, "own"], queryFn: () => unwrap(api.GET("/api/v1/account/")) });
  useTitle(t("account.title"));
  return (
    <Loaded query={query}>
      {(person) => (
        <div className="stack">
          <Heading title={person.name} badge={<Tag>{t(`roles.${person.role}.name`)}</Tag>}>
            <p className="muted">{t(`roles.${person.role}.meaning`)}</p>
          </Heading>
          <Password person={person} />
          <Tokens />
        </div>
      )}
    </Loaded>
  );
}

function Password({ person }: { person: Person }) {
  const { t } = useTranslation();
  const [question, ask] = useState<Question>();
  const [changed, setChanged] = useState(false);
  const title = t(person.has_password ? "account.changePassword" : "account.setPassword");
  const change: Question = {
    title,
    body: (
      <>
        {person.has_password && (
          <TextInput
            {...PASSWORD}
            name="current"
            autoComplete="current-password"
            label={t("account.currentPassword")}
          />
        )}
        <NewPassword name={person.name} />
      </>
    ),
    submit: t("account.savePassword"),
    send: async (value) => {
      const body = { current: value("current"), password: value("password") };
      await unwrap(api.POST("/api/v1/account/password/", { body }));
      setChanged(true);
    },
  };
  const state = person.uses_single_sign_on ? "singleSignOn" : person.has_password ? "hasPassword" : "noPassword";
  return (
    <Panel
      title={t("signIn.password")}
      controls={!person.uses_single_sign_on && <Button onClick={() => ask(change)}>{title}</Button>}
    >
      <PanelBody>
        <p role="status">{t(changed ? "account.changed" : `account.${state}`)}</p>
      </PanelBody>
      <Dialog question={question} onClose={() => ask(undefined)} />
    </Panel>
  );
}
