import { TextInput } from "@mantine/core";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";

import { PASSWORD } from "./Form";

/** The field `password`, typed twice. Its form cannot be sent while the two differ. */
export function NewPassword({ name }: { name: string }) {
  const { t } = useTranslation();
  const [password, setPassword] = useState("");
  const [again, setAgain] = useState("");
  const second = useRef<HTMLInputElement>(null);
  const mismatch = t("account.mismatch");
  useEffect(() => second.current?.setCustomValidity(password === again ? "" : mismatch), [password, again, mismatch]);
  return (
    <>
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={name} />
      <TextInput
        {...PASSWORD}
        name="password"
        autoComplete="new-password"
        label={t("account.newPassword")}
        description={t("account.passwordRule")}
        value={password}
        onChange={({ target }) => setPassword(target.value)}
      />
      <TextInput
        {...PASSWORD}
        ref={second}
        autoComplete="new-password"
        label={t("account.again")}
        error={!password.startsWith(again) && mismatch}
        value={again}
        onChange={({ target }) => setAgain(target.value)}
      />
    </>
  );
}
