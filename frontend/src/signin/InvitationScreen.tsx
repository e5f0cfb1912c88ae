import { Button } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "react-router";

import { Form } from "../account/Form";
import { NewPassword } from "../account/NewPassword";
import { api, unwrap } from "../api/client";
import type { Invitation } from "../api/schema";
import { useTitle } from "../lib/useTitle";
import { Facts } from "../ui/Labels";
import { Loading, Problem } from "../ui/States";
import { Card } from "./Card";
import { useEnter } from "./useEnter";

export function InvitationScreen() {
  const { t } = useTranslation();
  const token = new URLSearchParams(useLocation().hash.slice(1)).get("token") ?? "";
  const { data, error } = useQuery({
    queryKey: ["invitation", token],
    queryFn: () => unwrap(api.POST("/api/v1/session/invitation/", { body: { token } })),
    enabled: !!token,
    staleTime: Infinity,
  });
  useTitle(t("invitation.title"));
  return (
    <Card>
      {error || !token ? (
        <Problem title={t("invitation.unusable")} cause={error?.message ?? t("invitation.cutShort")}>
          <Link to="/sign-in">{t("signIn.title")}</Link>
        </Problem>
      ) : data ? (
        <Acceptance token={token} invitation={data} />
      ) : (
        <Loading />
      )}
    </Card>
  );
}

function Acceptance({ token, invitation }: { token: string; invitation: Invitation }) {
  const { t } = useTranslation();
  const acceptance = useMutation({
    mutationFn: (password: string) =>
      unwrap(api.POST("/api/v1/session/invitation/accept/", { body: { token, password } })),
    onSuccess: useEnter("/"),
  });
  return (
    <Form onSubmit={(value) => acceptance.mutate(value("password"))}>
      <p>{t(invitation.is_reset ? "invitation.reset" : "invitation.invited", { by: invitation.created_by })}</p>
      <Facts
        facts={[
          [t("signIn.name"), invitation.name],
          [t("people.role"), t(`roles.${invitation.role}.name`)],
        ]}
      />
      <NewPassword name={invitation.name} />
      <Button type="submit" variant="filled" loading={acceptance.isPending}>
        {t("invitation.submit")}
      </Button>
      {acceptance.error && <Problem title={t("account.passwordFailed")} cause={acceptance.error.message} />}
    </Form>
  );
}
