import { Button } from "@mantine/core";
import { useTranslation } from "react-i18next";

import { Icon } from "../ui/Icon";

export function Download({ name, text, compact }: { name: string; text: string; compact?: boolean }) {
  const { t } = useTranslation();
  const fileName = /\.(ya?ml|json)$/.test(name) ? name : `${name || "scheduler"}.yaml`;
  function download() {
    const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
    Object.assign(document.createElement("a"), { href, download: fileName }).click();
    URL.revokeObjectURL(href);
  }
  return (
    <Button size={compact ? "compact-xs" : "xs"} leftSection={<Icon name="download" />} onClick={download}>
      {t("editor.download")}
    </Button>
  );
}
