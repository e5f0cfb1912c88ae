import i18next from "i18next";
import { initReactI18next } from "react-i18next";

import type english from "./en";
import type { Phrases } from "./phrasebook";
import { setServerPhrases } from "./serverText";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof english };
  }
}

export const LANGUAGES = { en: "English", zh: "中文" };
export type Language = keyof typeof LANGUAGES;

const LOCALES: Record<Language, () => Promise<{ default: object; serverPhrases?: Phrases }>> = {
  en: () => import("./en"),
  zh: () => import("./zh"),
};
const CHOICE = "schedviz-language";

/** The reader's own choice, else the first of the browser's languages that we have. */
export function preferredLanguage(): Language {
  const wanted = [localStorage.getItem(CHOICE), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wanted.find((code): code is Language => code != null && Object.hasOwn(LANGUAGES, code)) ?? "en";
}

/** Every view is in its address, so loading the page again redraws it all, canvases too. */
export function chooseLanguage(language: Language) {
  localStorage.setItem(CHOICE, language);
  window.location.reload();
}

/** Loads that one locale. */
export async function startI18n(lng: Language) {
  const { default: translation, serverPhrases } = await LOCALES[lng]();
  setServerPhrases(serverPhrases);
  await i18next.use(initReactI18next).init({
    lng,
    resources: { [lng]: { translation } },
    interpolation: { escapeValue: false }, // React escapes.
  });
}
