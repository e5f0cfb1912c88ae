import { useTranslation } from "react-i18next";

import type { Job } from "../api/jobs";
import { serverText } from "../i18n/serverText";
import { formatPercent } from "../lib/format";
import { Tag } from "../ui/Labels";

export function JobStatus({ job }: { job: Job }) {
  const { t } = useTranslation();
  return (
    <Tag
      color={job.status === "failed" ? "var(--bad)" : undefined}
      title={job.error ? serverText(job.error) : undefined}
    >
      {t(`common.status.${job.status}`)} {job.status === "running" && formatPercent(job.progress)}
    </Tag>
  );
}
