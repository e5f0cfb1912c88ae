import i18next from "i18next";
import { initReactI18next } from "react-i18next";

import type english from "./en";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof english };
  }
}

const LOCALES = { en: () => import("./en") };

function isLocale(language: string): language is keyof typeof LOCALES {
  return language in LOCALES;
}

/** Loads the one locale that suits the browser's language, and gives its code. */
export async function startI18n(browserLanguage: string): Promise<string> {
  const wanted = new Intl.Locale(browserLanguage).language;
  const lng = isLocale(wanted) ? wanted : "en";
  const { default: translation } = await LOCALES[lng]();
  await i18next.use(initReactI18next).init({
    lng,
    resources: { [lng]: { translation } },
    interpolation: { escapeValue: false }, // React escapes.
  });
  return lng;
}
