import { useTranslation } from "react-i18next";

import type { ProposalRow } from "../api/schema";
import { Icon, type IconName } from "../ui/Icon";
import classes from "./Proposal.module.css";

export type State = ProposalRow["state"];

export const STATE_LOOKS: Record<State, { icon: IconName; color: string }> = {
  open: { icon: "branch", color: "var(--accent)" },
  changes_requested: { icon: "pencil", color: "var(--bad)" },
  approved: { icon: "check", color: "var(--good)" },
  applied: { icon: "placed", color: "var(--violet)" },
  closed: { icon: "refused", color: "var(--muted)" },
};

export const UNDER_REVIEW: State[] = ["open", "changes_requested", "approved"];

export function StateLabel({ state, stale }: Pick<ProposalRow, "state" | "stale">) {
  const { t } = useTranslation();
  const { icon, color } = STATE_LOOKS[state];
  return (
    <span className="row" style={{ flex: "none", gap: 6 }}>
      <span className={classes.state} style={{ color }}>
        <Icon name={icon} size={13} />
        {t(`proposals.states.${state}`)}
      </span>
      {stale && (
        <span className={classes.state} style={{ color: "var(--warn)" }}>
          <Icon name="clock" size={13} />
          {t("proposals.stale.mark")}
        </span>
      )}
    </span>
  );
}
