import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

import { LanguageToggle } from "../app/LanguageToggle";
import logo from "../app/logo.svg";
import classes from "./SignInScreen.module.css";

/** The frame of the screens that a stranger sees. */
export function Card({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  return (
    <main className={classes.card}>
      <header>
        <div className={classes.language}>
          <LanguageToggle />
        </div>
        <img src={logo} alt="" width={32} height={32} />
        <h1>schedviz</h1>
        <p className="muted">{t("signIn.tagline")}</p>
      </header>
      {children}
    </main>
  );
}
