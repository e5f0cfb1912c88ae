import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import type { QueryOf } from "../api/runs";
import type { ProposalRow } from "../api/schema";
import { serverText } from "../i18n/serverText";
import { paths } from "../lib/paths";
import { JobStatus } from "../snapshots/JobStatus";
import { Ago } from "../ui/Ago";
import { Tag } from "../ui/Labels";
import { Paged, usePaging } from "../ui/Paged";
import classes from "./Proposal.module.css";
import { proposalsQuery } from "./queries";
import { StateLabel } from "./StateLabel";

interface ProposalListProps {
  filters: QueryOf<"/api/v1/proposals/">;
  pageSize: number;
  empty: ReactNode;
}

export function ProposalList({ filters, pageSize, empty }: ProposalListProps) {
  const paging = usePaging("page", pageSize);
  return (
    <Paged paging={paging} query={useQuery(proposalsQuery({ ...filters, ...paging.query }))} empty={empty}>
      {(rows) => (
        <ul className={classes.list}>
          {rows.map((row) => (
            <Row key={row.id} row={row} />
          ))}
        </ul>
      )}
    </Paged>
  );
}

function Row({ row }: { row: ProposalRow }) {
  const { t } = useTranslation();
  return (
    <li>
      <span className="row">
        <Link to={paths.proposal(row.id)} title={row.title} className={`clip ${classes.listed}`}>
          {row.title}
        </Link>
        <StateLabel {...row} />
        {row.requirements.some(({ met }) => met === false) && (
          <Tag color="var(--bad)">{t("proposals.requirements.someUnmet")}</Tag>
        )}
      </span>
      <span className="number muted">
        {t("proposals.review.approvals", { approvals: row.approvals, count: row.approvals_needed })}
      </span>
      <p>{row.status === "succeeded" ? row.verdict.map(serverText).join(" ") : <JobStatus job={row} />}</p>
      <p className="muted">
        {[row.author, row.cluster_name, row.revision > 1 && t("proposals.revisions.one", { revision: row.revision })]
          .filter(Boolean)
          .map((fact) => `${fact} · `)}
        <Ago time={row.updated_at} />
      </p>
    </li>
  );
}
