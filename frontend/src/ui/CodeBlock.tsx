import { ActionIcon, CopyButton } from "@mantine/core";
import { useTranslation } from "react-i18next";

import { Breakable } from "./Breakable";
import classes from "./CodeBlock.module.css";
import { Icon } from "./Icon";

export function CodeBlock({ text }: { text: string }) {
  const { t } = useTranslation();
  return (
    <div className={classes.block}>
      <code className="mono">
        <Breakable parts={text.split(/(?<=,)/)} />
      </code>
      {/* Browsers offer the clipboard only over HTTPS and on localhost. A click selects the text anywhere. */}
      {window.isSecureContext && (
        <CopyButton value={text}>
          {({ copied, copy }) => (
            <ActionIcon
              aria-label={t(copied ? "common.copied" : "common.copy")}
              title={t("common.copy")}
              onClick={copy}
            >
              <Icon name={copied ? "check" : "copy"} />
            </ActionIcon>
          )}
        </CopyButton>
      )}
    </div>
  );
}
