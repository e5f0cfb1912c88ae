import { ActionIcon, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, Navigate, Outlet, ScrollRestoration, useLocation } from "react-router";

import { api, unwrap } from "../api/client";
import { sessionQuery } from "../api/session";
import { Icon } from "../ui/Icon";
import { Loaded } from "../ui/States";
import { AccountMenu } from "./AccountMenu";
import { LanguageToggle } from "./LanguageToggle";
import logo from "./logo.svg";
import classes from "./Shell.module.css";
import { Trail } from "./Trail";

export function Shell() {
  const { t } = useTranslation();
  const { pathname, search } = useLocation();
  const session = useQuery(sessionQuery);
  if (session.data === null) {
    return <Navigate replace to={`/sign-in#${new URLSearchParams({ next: pathname + search })}`} />;
  }
  return (
    <>
      <a href="#content" className={classes.skip}>
        {t("common.skipToContent")}
      </a>
      <header className={classes.bar}>
        <div className={classes.barContent}>
          <Link to="/" className={classes.brand}>
            <img src={logo} alt="" width={18} height={18} />
            schedviz
          </Link>
          {session.data && <Trail />}
          <div className={classes.account}>
            {session.data && <AccountMenu session={session.data} />}
            <LanguageToggle />
            <SchemeToggle />
            {session.data && <SignOut />}
          </div>
        </div>
      </header>
      <main id="content" className={classes.content}>
        <Loaded query={session}>{() => <Outlet />}</Loaded>
      </main>
      <ScrollRestoration />
    </>
  );
}

function SchemeToggle() {
  const { t } = useTranslation();
  const { setColorScheme } = useMantineColorScheme();
  const dark = useComputedColorScheme("light", { getInitialValueInEffect: false }) === "dark";
  const label = t(dark ? "common.toLight" : "common.toDark");
  return (
    <ActionIcon aria-label={label} title={label} onClick={() => setColorScheme(dark ? "light" : "dark")}>
      <Icon name={dark ? "sun" : "moon"} size={16} />
    </ActionIcon>
  );
}

function SignOut() {
  const { t } = useTranslation();
  const signOut = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/v1/session/")),
    // A full load, so that nothing of this user stays in memory.
    onSuccess: () => window.location.assign("/sign-in"),
  });
  const label = t(signOut.isError ? "common.signOutFailed" : "common.signOut");
  return (
    <ActionIcon aria-label={label} title={label} onClick={() => signOut.mutate()}>
      <Icon name={signOut.isError ? "warning" : "leave"} size={16} />
    </ActionIcon>
  );
}
