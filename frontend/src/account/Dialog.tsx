import { Button, Group, Modal } from "@mantine/core";
import { useFocusTrap } from "@mantine/hooks";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

import { CodeBlock } from "../ui/CodeBlock";
import { Problem } from "../ui/States";
import { Form } from "./Form";
import { useChange } from "./useChange";

/** What a dialog asks before it sends a change. */
export interface Question {
  title: string;
  body: ReactNode;
  submit: string;
  harmful?: boolean;
  /** Gives the secret to show, if the change made one. */
  send: (value: (name: string) => string) => Promise<Secret | void>;
}

export interface Secret {
  text: string;
  note: string;
}

export function Dialog({ question, onClose }: { question: Question | undefined; onClose: () => void }) {
  return (
    <Modal
      opened={!!question}
      onClose={onClose}
      title={question?.title}
      withCloseButton={false}
      closeOnClickOutside={false}
    >
      {question && <Asking question={question} onClose={onClose} />}
    </Modal>
  );
}

function Asking({ question, onClose }: { question: Question; onClose: () => void }) {
  const { t } = useTranslation();
  const change = useChange(question.send);
  if (change.data) return <ShownOnce secret={change.data} onClose={onClose} />;
  return (
    <Form onSubmit={(value) => change.mutate(value, { onSuccess: (secret) => secret || onClose() })}>
      {question.body}
      {change.error && <Problem title={t("account.changeFailed")} cause={change.error.message} />}
      <Group justify="end" gap="xs">
        <Button onClick={onClose}>{t("common.cancel")}</Button>
        <Button
          type="submit"
          variant="filled"
          color={question.harmful ? "red.9" : undefined}
          loading={change.isPending}
        >
          {question.submit}
        </Button>
      </Group>
    </Form>
  );
}

function ShownOnce({ secret, onClose }: { secret: Secret; onClose: () => void }) {
  const { t } = useTranslation();
  const focusTrap = useFocusTrap(); // The button that had the focus is gone.
  return (
    <div ref={focusTrap} className="stack">
      <p role="status">
        <strong>{t("account.shownOnce")}</strong> {secret.note}
      </p>
      <CodeBlock text={secret.text} />
      <Group justify="end">
        <Button onClick={onClose}>{t("account.done")}</Button>
      </Group>
    </div>
  );
}
