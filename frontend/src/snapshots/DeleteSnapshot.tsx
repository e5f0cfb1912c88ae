import { Button, Group, Modal } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";

import { api, unwrap } from "../api/client";
import type { Snapshot } from "../api/schema";
import { useCanWrite } from "../api/session";
import { Problem } from "../ui/States";

export function DeleteSnapshot({ snapshot: { id, name } }: { snapshot: Snapshot }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const queryClient = useQueryClient();
  const [asking, { open, close }] = useDisclosure();
  const deletion = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/v1/snapshots/{id}/", { params: { path: { id } } })),
    onSuccess: () => {
      for (const key of ["snapshots", "run"]) queryClient.removeQueries({ queryKey: [key] });
      return navigate("/", { replace: true });
    },
  });
  if (!useCanWrite()) return null;
  return (
    <>
      <Button c="var(--bad)" onClick={open}>
        {t("snapshots.delete")}
      </Button>
      <Modal opened={asking} onClose={close} title={t("snapshots.deleteTitle")} withCloseButton={false}>
        <div className="stack">
          <p>{t("snapshots.deleteBody", { name })}</p>
          {deletion.error && <Problem title={t("snapshots.deleteFailed")} cause={deletion.error.message} />}
          <Group justify="end" gap="xs">
            <Button onClick={close}>{t("common.cancel")}</Button>
            <Button variant="filled" color="red.9" loading={deletion.isPending} onClick={() => deletion.mutate()}>
              {t("snapshots.delete")}
            </Button>
          </Group>
        </div>
      </Modal>
    </>
  );
}
