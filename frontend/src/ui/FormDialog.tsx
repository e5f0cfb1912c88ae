import { Button, Group, Modal } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

import { Problem } from "./States";

interface FormDialogProps {
  title: string;
  submit: string;
  /** If it throws, the dialog stays open with all that was typed, and shows why. */
  action: () => Promise<unknown>;
  onClose: () => void;
  size?: number;
  children: ReactNode;
}

/** It is open for as long as it is mounted, so its owner's fields start afresh each time. */
export function FormDialog({ title, submit, action, onClose, size = 540, children }: FormDialogProps) {
  const { t } = useTranslation();
  const sending = useMutation({ mutationFn: action, onSuccess: onClose });
  return (
    <Modal opened size={size} title={title} onClose={onClose} withCloseButton={false} closeOnClickOutside={false}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          sending.mutate();
        }}
      >
        {children}
        {sending.error && <Problem title={t("proposals.failed")} cause={sending.error.message} />}
        <Group justify="end" gap="xs">
          <Button onClick={onClose}>{t("common.cancel")}</Button>
          <Button type="submit" variant="filled" loading={sending.isPending}>
            {submit}
          </Button>
        </Group>
      </form>
    </Modal>
  );
}
