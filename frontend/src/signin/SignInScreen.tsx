import { Button, TextInput } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { useLocation, useNavigate } from "react-router";

import { api, unwrap } from "../api/client";
import { sessionQuery } from "../api/session";
import logo from "../app/logo.svg";
import { useTitle } from "../lib/useTitle";
import { CodeBlock } from "../ui/CodeBlock";
import { Loading, Problem } from "../ui/States";
import { sameSitePath, tokenIn } from "./link";
import classes from "./SignInScreen.module.css";

export function SignInScreen() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const queryClient = useQueryClient();
  const link = new URLSearchParams(useLocation().hash.slice(1));
  const linkToken = link.get("token");
  const next = sameSitePath(link.get("next"), window.location.origin);
  const [pasted, setPasted] = useState("");
  useTitle(t("signIn.title"));

  const { mutate: signIn, ...attempt } = useMutation({
    mutationFn: (token: string) => unwrap(api.POST("/api/v1/session/", { body: { token } })),
    onSuccess: (session) => {
      queryClient.clear();
      queryClient.setQueryData(sessionQuery.queryKey, session);
      void navigate(next, { replace: true });
    },
    onError: async (_error, token) => {
      // Opening a used link again is no fault while the browser is still signed in.
      const session = token === linkToken && (await queryClient.fetchQuery(sessionQuery).catch(() => null));
      if (session) void navigate(next, { replace: true });
    },
  });

  const tried = useRef<string>(null);
  useEffect(() => {
    if (!linkToken || tried.current === linkToken) return;
    tried.current = linkToken; // A link works once.
    signIn(linkToken);
  }, [linkToken, signIn]);

  if (linkToken && !pasted && !attempt.isError) return <Loading label={t("signIn.working")} />;
  return (
    <main className={classes.card}>
      <header>
        <img src={logo} alt="" width={32} height={32} />
        <h1>schedviz</h1>
        <p className="muted">{t("signIn.tagline")}</p>
      </header>
      <p>{t("signIn.howTo")}</p>
      <CodeBlock text="schedviz user link NAME" />
      <form
        onSubmit={(event) => {
          event.preventDefault();
          signIn(tokenIn(pasted));
        }}
      >
        <TextInput
          flex={1}
          type="password"
          autoComplete="off"
          required
          withAsterisk={false}
          label={t("signIn.token")}
          value={pasted}
          onChange={({ target }) => setPasted(target.value)}
        />
        <Button type="submit" variant="filled" loading={attempt.isPending}>
          {t("signIn.submit")}
        </Button>
      </form>
      {attempt.error && <Problem title={t("signIn.failed")} cause={attempt.error.message} />}
    </main>
  );
}
