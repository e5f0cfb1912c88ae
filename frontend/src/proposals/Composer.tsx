import { Button } from "@mantine/core";
import { getHotkeyHandler } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";

import { api, unwrap } from "../api/client";
import type { NewReviewRequest, Proposal } from "../api/schema";
import { useHasRole } from "../api/session";
import { Icon } from "../ui/Icon";
import { FilterChip } from "../ui/Labels";
import { PanelNote } from "../ui/Panel";
import { Prose } from "../ui/Prose";
import { Problem } from "../ui/States";
import { Banner } from "./Banners";
import classes from "./Discussion.module.css";
import { MarkdownField } from "./MarkdownField";
import { COMPOSER, nameOfTarget, type Pointer, useUnsent } from "./pointer";
import { refreshProposal } from "./queries";
import { UNDER_REVIEW } from "./StateLabel";

type Verdict = NewReviewRequest["verdict"];

export function Composer(props: { proposal: Proposal; pointer: Pointer; isOnEarlier: boolean }) {
  const { proposal, pointer, isOnEarlier } = props;
  const { t } = useTranslation();
  const { id, allowed, refusals, revision } = proposal;
  const [body, setBody] = useUnsent(id, "comment", "");
  // A revision that arrives by itself may have changed the page above, out of view.
  const [seen, setSeen] = useState(revision);
  const isApprover = useHasRole("approver");
  const send = useMutation({
    mutationFn: (verdict: Verdict) => {
      const { snapshot, ...about } = pointer.target ?? {};
      const review = {
        ...about,
        verdict,
        body,
        snapshot: proposal.snapshots.find((each) => each === snapshot),
        revision: verdict === "comment" ? undefined : seen,
      } as NewReviewRequest;
      return unwrap(api.POST("/api/v1/proposals/{id}/reviews/", { params: { path: { id } }, body: review }));
    },
    onSuccess: () => {
      setBody("");
      pointer.point(null);
    },
    onSettled: () => refreshProposal(id),
  });
  if (!allowed.comment) return <PanelNote>{t("proposals.discussion.viewer")}</PanelNote>;

  const canComment = body.trim() !== "" && !send.isPending;
  const canJudge = seen === revision && !isOnEarlier && !send.isPending;
  const sends = (verdict: Verdict) => ({
    loading: send.isPending && send.variables === verdict,
    onClick: () => send.mutate(verdict),
  });
  const refusal = isApprover && UNDER_REVIEW.includes(proposal.state) && refusals.approve;
  function look() {
    setSeen(revision);
    send.reset();
    window.scrollTo({ top: 0 });
  }
  return (
    <div id={COMPOSER} className={classes.composer}>
      <MarkdownField
        label={t("proposals.discussion.yours")}
        placeholder={t("proposals.discussion.placeholder")}
        aside={
          pointer.target && (
            <FilterChip
              name={t("proposals.discussion.about")}
              value={nameOfTarget(pointer.target)}
              label={t("proposals.discussion.unpoint")}
              onRemove={() => pointer.point(null)}
            />
          )
        }
        readOnly={send.isPending}
        value={body}
        onChange={setBody}
        onKeyDown={getHotkeyHandler([["mod+Enter", () => canComment && send.mutate("comment")]])}
      />
      {send.error && <Problem title={t("proposals.discussion.failed")} cause={send.error.message} />}
      {allowed.approve && seen !== revision && (
        <Banner text={t("proposals.discussion.unseen", { revision })}>
          <Button onClick={look}>{t("proposals.discussion.look")}</Button>
        </Banner>
      )}
      <div className="row">
        <p className="muted" style={{ flex: 1, fontSize: 12 }}>
          {refusal ? <Prose text={refusal} /> : allowed.approve && isOnEarlier && t("proposals.discussion.onlyLatest")}
        </p>
        <Button disabled={!canComment} {...sends("comment")}>
          {t("proposals.discussion.comment")}
        </Button>
        {allowed.request_changes && (
          <Button disabled={!canJudge} {...sends("request_changes")}>
            {t("proposals.discussion.requestChanges")}
          </Button>
        )}
        {allowed.approve && (
          <Button variant="filled" leftSection={<Icon name="check" />} disabled={!canJudge} {...sends("approve")}>
            {t("proposals.discussion.approve")}
          </Button>
        )}
      </div>
    </div>
  );
}
