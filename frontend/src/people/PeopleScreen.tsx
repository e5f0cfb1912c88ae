import { Button } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";

import { Dialog, type Question } from "../account/Dialog";
import { Tokens } from "../account/Tokens";
import { useHasRole } from "../api/session";
import { useTitle } from "../lib/useTitle";
import { useView } from "../lib/useView";
import { Heading } from "../ui/Heading";
import { Icon } from "../ui/Icon";
import { SearchBox } from "../ui/SearchBox";
import { Empty } from "../ui/States";
import { OpenLinks } from "./OpenLinks";
import { PersonList } from "./PersonList";
import { invite } from "./questions";

export function PeopleScreen() {
  const { t } = useTranslation();
  const view = useView();
  const [question, ask] = useState<Question>();
  useTitle(t("people.title"));
  if (!useHasRole("admin")) return <Empty title={t("people.adminsOnly")} />;
  const search = view.get("search");
  const actions = (
    <>
      <SearchBox
        main
        label={t("people.search")}
        value={search}
        onChange={(text) => view.set({ search: text, page: undefined, tokens: undefined })}
      />
      <Button variant="filled" leftSection={<Icon name="plus" />} onClick={() => ask(invite())}>
        {t("people.invite")}
      </Button>
    </>
  );
  return (
    <div className="stack">
      <Heading title={t("people.title")} actions={actions}>
        <p className="muted">{t("people.lead")}</p>
      </Heading>
      <PersonList search={search} ask={ask} />
      <OpenLinks ask={ask} />
      <Tokens everyone search={search} />
      <Dialog question={question} onClose={() => ask(undefined)} />
    </div>
  );
}
