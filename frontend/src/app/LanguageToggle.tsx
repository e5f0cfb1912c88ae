import { Button } from "@mantine/core";
import { useTranslation } from "react-i18next";

import { chooseLanguage, LANGUAGES } from "../i18n";

export function LanguageToggle() {
  const other = useTranslation().i18n.language === "en" ? "zh" : "en";
  return (
    <Button lang={other} variant="subtle" color="gray" c="dimmed" px={8} onClick={() => chooseLanguage(other)}>
      {LANGUAGES[other]}
    </Button>
  );
}
