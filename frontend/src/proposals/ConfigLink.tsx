import { t } from "i18next";
import { Link } from "react-router";

import { paths } from "../lib/paths";

/** The server stores the upstream defaults under this id, with an English name. */
export const UPSTREAM_DEFAULTS = "00000000-0000-0000-0000-000000000001";

export function configLabel(id: string | null, name: string | null): string {
  return name === null || id === UPSTREAM_DEFAULTS ? t("config.defaults") : name;
}

export function ConfigLink({ id, name }: { id: string | null; name: string | null }) {
  return id ? <Link to={paths.editor({ from: id })}>{configLabel(id, name)}</Link> : configLabel(id, name);
}
