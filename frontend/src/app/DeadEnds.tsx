import { useTranslation } from "react-i18next";
import { Link, useRouteError } from "react-router";

import { useTitle } from "../lib/useTitle";
import { Empty } from "../ui/States";

export function NotFound() {
  const { t } = useTranslation();
  useTitle(t("common.notFound"));
  return (
    <Empty title={t("common.notFound")} hint={t("common.notFoundHint")}>
      <Link to="/">{t("common.toSnapshots")}</Link>
    </Empty>
  );
}

export function Crashed() {
  const { t } = useTranslation();
  const error = useRouteError();
  useTitle(t("common.crashed"));
  return (
    <Empty title={t("common.crashed")} hint={t("common.crashedHint")}>
      <code>{String(error)}</code>
    </Empty>
  );
}
