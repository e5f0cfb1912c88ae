import { useState } from "react";
import { useTranslation } from "react-i18next";

import type { Notice } from "../api/schema";
import { Icon } from "./Icon";
import { PodLink, Tag } from "./Labels";
import classes from "./Warnings.module.css";

const OPEN_UP_TO = 2;
const PODS_AT_FIRST = 3;

interface NoticesProps {
  notices: Notice[];
  /** The run in which to open the pods concerned. */
  runId?: string | null;
}

export function Warnings({ notices, runId }: NoticesProps) {
  const { t } = useTranslation();
  if (notices.length === 0) return null;
  return (
    <details className={classes.warnings} open={notices.length <= OPEN_UP_TO}>
      <summary>
        <Icon name="warning" color="var(--warn)" />
        {t("common.warnings", { count: notices.length })}
        <span className={classes.chevron}>
          <Icon name="next" size={12} />
        </span>
      </summary>
      <Notices notices={notices} runId={runId} />
    </details>
  );
}

export function Notices({ notices, runId }: NoticesProps) {
  return (
    <ul className={classes.notices}>
      {notices.map((notice, index) => (
        <li key={index}>
          <Tag color="var(--warn)">{notice.code}</Tag> {notice.message}
          {runId && !!notice.pods?.length && <PodLinks runId={runId} pods={notice.pods} />}
        </li>
      ))}
    </ul>
  );
}

export function PodLinks({ runId, pods }: { runId: string; pods: string[] }) {
  const { t } = useTranslation();
  const [all, setAll] = useState(false);
  return (
    <span className={classes.pods}>
      {(all ? pods : pods.slice(0, PODS_AT_FIRST)).map((pod) => (
        <PodLink key={pod} runId={runId} pod={pod} />
      ))}
      {pods.length > PODS_AT_FIRST && (
        <button className="muted" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? t("common.showFewer") : t("common.showAll", { count: pods.length })}
        </button>
      )}
    </span>
  );
}
