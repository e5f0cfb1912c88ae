import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import type { Revision } from "../api/schema";
import { serverText } from "../i18n/serverText";
import { JobStatus } from "../snapshots/JobStatus";
import { Ago } from "../ui/Ago";
import { Panel } from "../ui/Panel";
import classes from "./Proposal.module.css";

export function Revisions({ revisions, shown }: { revisions: Revision[]; shown: number }) {
  const { t } = useTranslation();
  return (
    <Panel title={t("proposals.revisions.title")}>
      <ol className={classes.list}>
        {revisions.map((revision, index) => {
          const { number, author, created_at, comparisons } = revision;
          const verdict = comparisons[0]?.result?.verdict;
          return (
            <li key={number} aria-current={number === shown || undefined}>
              <span className="row">
                <Link to={{ search: index > 0 ? `revision=${number}` : "" }}>
                  {t("proposals.revisions.one", { revision: number })}
                </Link>
                <span className="muted clip">{author}</span>
              </span>
              <Ago time={created_at} />
              <p>{verdict ? verdict.map(serverText).join(" ") : <JobStatus job={revision} />}</p>
            </li>
          );
        })}
      </ol>
    </Panel>
  );
}
