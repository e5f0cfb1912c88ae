import type { TFunction } from "i18next";

import type { Run } from "../api/schema";

/** Which configuration a run used. If it was given none, that is known only once it has finished. */
export function configName(run: Run, t: TFunction): string {
  if (run.config_name) return run.config_name;
  if (run.found_config) return t("config.found", { origin: run.found_config });
  return run.status === "succeeded" ? t("config.defaults") : t("config.automatic");
}
