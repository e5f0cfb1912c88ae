import { VisuallyHidden } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";

import { Icon } from "../ui/Icon";
import { droppedFiles } from "./droppedFiles";
import classes from "./Snapshots.module.css";

interface DropZoneProps {
  onFiles: (files: File[]) => void;
  /** Shown in place of the prompt; no files are taken meanwhile. */
  progress?: ReactNode;
}

export function DropZone({ onFiles, progress }: DropZoneProps) {
  const { t } = useTranslation();
  const [dragging, setDragging] = useState(false);
  const take = (files: FileList | File[] | null) => {
    if (files?.length && !progress) onFiles([...files]);
  };

  // The whole window takes the drop: a near miss would otherwise open a huge file in the tab.
  useWindowEvent("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(true);
  });
  useWindowEvent("dragleave", () => setDragging(false));
  useWindowEvent("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(false);
    void droppedFiles(event).then(take);
  });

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
