import { Button, Divider, TextInput } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { useLocation, useNavigate } from "react-router";

import { Form, PASSWORD, REQUIRED, USER_NAME } from "../account/Form";
import { api, unwrap } from "../api/client";
import type { SignInRequest } from "../api/schema";
import { sessionQuery } from "../api/session";
import { useTitle } from "../lib/useTitle";
import { CodeBlock } from "../ui/CodeBlock";
import { Loading, Problem } from "../ui/States";
import { Card } from "./Card";
import { sameSitePath, tokenIn } from "./link";
import classes from "./SignInScreen.module.css";
import { useEnter } from "./useEnter";

const REFUSALS = ["unreachable", "failed", "denied", "not_allowed", "deactivated"] as const;

export function SignInScreen() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const queryClient = useQueryClient();
  const link = new URLSearchParams(useLocation().hash.slice(1));
  const linkToken = link.get("token");
  const refusal = REFUSALS.find((each) => each === link.get("refused"));
  const next = sameSitePath(link.get("next"), window.location.origin);
  useTitle(t("signIn.title"));

  const { mutate: signIn, ...attempt } = useMutation({
    mutationFn: (body: SignInRequest) => unwrap(api.POST("/api/v1/session/", { body })),
    onSuccess: useEnter(next),
    onError: async (_error, { token }) => {
      // Opening a used link again is no fault while the browser is still signed in.
      const session = token === linkToken && (await queryClient.fetchQuery(sessionQuery).catch(() => null));
      if (session) void navigate(next, { replace: true });
    },
  });

  const tried = useRef<string>(null);
  useEffect(() => {
    if (!linkToken || tried.current === linkToken) return;
    tried.current = linkToken; // A link works once.
    signIn({ token: linkToken });
  }, [linkToken, signIn]);

  const sent = attempt.variables;
  if (linkToken && !attempt.isError && (!sent || sent.token === linkToken)) {
    return <Loading label={t("signIn.working")} />;
  }
  const cause = attempt.error?.message ?? (attempt.isIdle && refusal && t(`signIn.refused.${refusal}`));
  return (
    <Card>
      <SingleSignOn next={next} />
      <Form onSubmit={(value) => signIn({ name: value("name"), password: value("password") })}>
        {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- the form is all that this page is for */}
        <TextInput {...USER_NAME} autoFocus autoComplete="username" label={t("signIn.name")} />
        <TextInput {...PASSWORD} name="password" autoComplete="current-password" label={t("signIn.password")} />
        <Button type="submit" variant="filled" loading={attempt.isPending && !sent?.token}>
          {t("signIn.submit")}
        </Button>
      </Form>
      {cause && <Problem title={t("signIn.failed")} cause={cause} />}
      <Divider my={4} />
      <p className="muted">{t("signIn.howTo")}</p>
      <CodeBlock text="schedviz user link NAME" />
      <Form className={classes.pasted} onSubmit={(value) => signIn({ token: tokenIn(value("token")) })}>
        <TextInput {...REQUIRED} flex={1} name="token" type="password" autoComplete="off" label={t("signIn.token")} />
        <Button type="submit" loading={attempt.isPending && !!sent?.token}>
          {t("signIn.useToken")}
        </Button>
      </Form>
    </Card>
  );
}

function SingleSignOn({ next }: { next: string }) {
  const { t } = useTranslation();
  const methods = useQuery({
    queryKey: ["sign-in-methods"],
    queryFn: () => unwrap(api.GET("/api/v1/session/methods/")),
  });
  const provider = methods.data?.single_sign_on;
  if (!provider) return null;
  return (
    <>
      <Button component="a" href={`/api/v1/session/oidc/?${new URLSearchParams({ next })}`}>
        {t("signIn.withProvider", { provider })}
      </Button>
      <Divider my={4} />
    </>
  );
}
