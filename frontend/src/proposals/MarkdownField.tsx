import { SegmentedControl, Textarea, type TextareaProps } from "@mantine/core";
import { type ReactNode, type Ref, useId, useState } from "react";
import { useTranslation } from "react-i18next";

import { Markdown } from "../ui/Markdown";
import classes from "./Discussion.module.css";

interface MarkdownFieldProps extends Pick<TextareaProps, "placeholder" | "onKeyDown" | "readOnly"> {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** Goes beside the label. */
  aside?: ReactNode;
  ref?: Ref<HTMLTextAreaElement>;
}

export function MarkdownField({ label, value, onChange, aside, ...rest }: MarkdownFieldProps) {
  const { t } = useTranslation();
  const id = useId();
  const [wantsPreview, setWantsPreview] = useState(false);
  const isEmpty = value.trim() === "";
  if (wantsPreview && isEmpty) setWantsPreview(false);
  return (
    <div className={classes.field}>
      <div className="row">
        <label htmlFor={id}>{label}</label>
        {aside}
        <SegmentedControl
          ml="auto"
          aria-label={t("proposals.write.mode")}
          data={[
            { value: "write", label: t("proposals.write.write") },
            { value: "preview", label: t("proposals.write.preview"), disabled: isEmpty },
          ]}
          value={wantsPreview ? "preview" : "write"}
          onChange={(mode) => setWantsPreview(mode === "preview")}
        />
      </div>
      {wantsPreview && (
        <div role="group" aria-label={t("proposals.write.preview")} className={classes.preview}>
          <Markdown text={value} />
        </div>
      )}
      {/* Only hidden, so that it keeps its cursor and what can be undone. */}
      <div hidden={wantsPreview}>
        <Textarea
          id={id}
          autosize
          minRows={4}
          maxRows={18}
          value={value}
          onChange={({ target }) => onChange(target.value)}
          {...rest}
        />
      </div>
    </div>
  );
}
