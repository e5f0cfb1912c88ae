import { Button } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import { useCanWrite } from "../api/session";
import { paths } from "../lib/paths";
import { Icon } from "../ui/Icon";

export function FindWeights({ snapshot, base }: { snapshot?: string; base?: string | null }) {
  const { t } = useTranslation();
  if (!useCanWrite()) return null;
  return (
    <Button
      component={Link}
      to={paths.newSearch(snapshot ? { snapshot, ...(base && { base }) } : undefined)}
      leftSection={<Icon name="search" />}
    >
      {t("tune.title")}
    </Button>
  );
}
