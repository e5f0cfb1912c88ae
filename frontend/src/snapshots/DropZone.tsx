import { VisuallyHidden } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

import { Icon } from "../ui/Icon";
import classes from "./Snapshots.module.css";
import { useWindowDrop } from "./useWindowDrop";

interface DropZoneProps {
  onFiles: (files: File[]) => void;
  /** Shown in place of the prompt; no files are taken meanwhile. */
  progress?: ReactNode;
}

export function DropZone({ onFiles, progress }: DropZoneProps) {
  const { t } = useTranslation();
  const take = (files: FileList | File[] | null) => {
    if (files?.length && !progress) onFiles([...files]);
  };
  const dragging = useWindowDrop(take);

  if (progress) return <div className={classes.zone}>{progress}</div>;
  return (
    <label className={classes.zone} data-dragging={dragging || undefined}>
      <Icon name="upload" size={22} color="var(--accent)" />
      <strong>{t("snapshots.drop.prompt")}</strong>
      <span className="muted">{t("snapshots.drop.formats")}</span>
      <VisuallyHidden>
        <input
          type="file"
          multiple
          aria-label={t("snapshots.drop.input")}
          onChange={({ target }) => {
            take(target.files);
            target.value = ""; // So that the same file, once mended, can be chosen again.
          }}
        />
      </VisuallyHidden>
    </label>
  );
}
