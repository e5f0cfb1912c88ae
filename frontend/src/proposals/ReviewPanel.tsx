import { Button } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";

import type { Proposal } from "../api/schema";
import { formatList } from "../lib/format";
import { FormDialog } from "../ui/FormDialog";
import { Icon, type IconName } from "../ui/Icon";
import { Panel, PanelBody } from "../ui/Panel";
import { Prose } from "../ui/Prose";
import { Problem } from "../ui/States";
import { focusComposer } from "./pointer";
import classes from "./Proposal.module.css";
import { changeProposal, useChange } from "./queries";
import { STATE_LOOKS } from "./StateLabel";

/** Where the proposal stands, and what this user can do about it. The server has the rules. */
export function ReviewPanel({ proposal }: { proposal: Proposal }) {
  const { t } = useTranslation();
  const change = useChange(proposal);
  const [applying, setApplying] = useState<number>();
  const { id, state, allowed, blockers, approvals, approvals_needed: needed, cluster_name: cluster } = proposal;
  const setState = (next: "open" | "closed") => ({
    loading: change.isPending,
    onClick: () => change.mutate({ state: next }),
  });
  return (
    <Panel title={t("proposals.review.title")} hint={t("proposals.review.approvals", { approvals, count: needed })}>
      <PanelBody>
        <ul className={classes.points}>
          {approvals > 0 && (
            <Point {...STATE_LOOKS.approved}>
              {t("proposals.review.approvedBy", { names: formatList(proposal.approved_by) })}
            </Point>
          )}
          {blockers.map((blocker, index) => (
            <Point key={index} icon="paused" color="var(--warn)">
              <Prose text={blocker} />
            </Point>
          ))}
          {blockers.length === 0 && (state === "approved" || state === "applied" || state === "closed") && (
            <Point {...STATE_LOOKS[state]} {...(state === "approved" && { icon: "download" })}>
              {t(`proposals.review.${state}`)}
            </Point>
          )}
        </ul>
        <div className={classes.buttons}>
          {allowed.apply && (
            <Button variant="filled" onClick={() => setApplying(proposal.revision)}>
              {t("proposals.apply.button")}
            </Button>
          )}
          {allowed.approve && (
            <Button variant={allowed.apply ? "default" : "filled"} onClick={focusComposer}>
              {t("proposals.review.button")}
            </Button>
          )}
          {allowed.close && <Button {...setState("closed")}>{t("proposals.review.close")}</Button>}
          {allowed.reopen && <Button {...setState("open")}>{t("proposals.review.reopen")}</Button>}
        </div>
        {change.error && <Problem title={t("proposals.failed")} cause={change.error.message} />}
      </PanelBody>
      {applying && (
        <FormDialog
          title={t("proposals.apply.title")}
          submit={t("proposals.apply.button")}
          action={() => changeProposal(id, { state: "applied", revision: applying })}
          onClose={() => setApplying(undefined)}
        >
          <p>{t("proposals.apply.body")}</p>
          {cluster && <p>{t("proposals.apply.becomesCurrent", { cluster })}</p>}
        </FormDialog>
      )}
    </Panel>
  );
}

function Point({ icon, color, children }: { icon: IconName; color: string; children: ReactNode }) {
  return (
    <li>
      <Icon name={icon} color={color} />
      <span>{children}</span>
    </li>
  );
}
