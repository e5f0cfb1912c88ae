import { useState } from "react";
import { useTranslation } from "react-i18next";

import type { Notice } from "../api/schema";
import { formatList } from "../lib/format";
import { Icon } from "./Icon";
import { PodLink, Tag } from "./Labels";
import { linking, wordsOf } from "./names";
import { Prose } from "./Prose";
import classes from "./Warnings.module.css";

const OPEN_UP_TO = 3;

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
        <span className={`clip ${classes.codes}`}>{formatList([...new Set(notices.map(({ code }) => code))])}</span>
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
          <Tag color="var(--warn)">{notice.code}</Tag>{" "}
          {runId && notice.pods ? (
            <LinkedMessage runId={runId} message={notice.message} pods={notice.pods} />
          ) : (
            <Prose text={notice.message} />
          )}
        </li>
      ))}
    </ul>
  );
}

/** The pods that the message names become links, and the others can be unfolded. */
function LinkedMessage({ runId, message, pods }: { runId: string; message: string; pods: string[] }) {
  const { t } = useTranslation();
  const [unfolded, setUnfolded] = useState(false);
  const named = new Set(wordsOf(message));
  const others = pods.filter((pod) => !named.has(pod));
  const withLinks = linking(pods, (pod) => <PodLink runId={runId} pod={pod} />);
  return (
    <>
      <Prose text={message} plain={withLinks} />{" "}
      {others.length > 0 && (
        <button className={classes.more} aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? t("common.showFewer") : t("common.showMore", { count: others.length })}
        </button>
      )}
      {unfolded && <PodLinks runId={runId} pods={others} />}
    </>
  );
}

export function PodLinks({ runId, pods }: { runId: string; pods: string[] }) {
  return (
    <span className={classes.pods}>
      {pods.map((pod) => (
        <PodLink key={pod} runId={runId} pod={pod} />
      ))}
    </span>
  );
}
