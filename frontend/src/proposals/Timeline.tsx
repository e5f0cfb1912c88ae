import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import type { Event, Proposal, Review } from "../api/schema";
import { paths } from "../lib/paths";
import { Ago } from "../ui/Ago";
import { Icon, type IconName } from "../ui/Icon";
import { Tag } from "../ui/Labels";
import { Markdown } from "../ui/Markdown";
import { Loaded } from "../ui/States";
import classes from "./Discussion.module.css";
import { nameOfTarget } from "./pointer";
import { discussionQuery } from "./queries";
import { STATE_LOOKS } from "./StateLabel";

type Look = { icon: IconName; color?: string };

const AT_A_TIME = 50;

const REVIEW_LOOKS: Record<Review["verdict"], Look> = {
  comment: { icon: "comment" },
  approve: STATE_LOOKS.approved,
  request_changes: STATE_LOOKS.changes_requested,
};

/** The other events only repeat a review, or follow from one. */
const EVENT_LOOKS = {
  opened: STATE_LOOKS.open,
  edited: { icon: "pencil" },
  revised: STATE_LOOKS.open,
  applied: STATE_LOOKS.applied,
  closed: STATE_LOOKS.closed,
  reopened: STATE_LOOKS.open,
} satisfies Record<string, Look>;

function kindOf({ action }: Event) {
  return (Object.keys(EVENT_LOOKS) as (keyof typeof EVENT_LOOKS)[]).find((kind) => action === `proposal.${kind}`);
}

export function Timeline({ proposal }: { proposal: Proposal }) {
  const { t } = useTranslation();
  const [most, setMost] = useState(AT_A_TIME);
  return (
    <Loaded query={useQuery(discussionQuery(proposal))}>
      {([reviews, events]) => {
        const entries = [
          ...events
            .filter(kindOf)
            .toReversed()
            .map((event) => ({ at: event.at, item: <EventItem key={event.id} event={event} /> })),
          ...reviews.map((review) => ({
            at: review.created_at,
            item: <ReviewItem key={review.id} {...{ review, proposal }} />,
          })),
        ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
        return (
          <ol className={classes.timeline}>
            {entries.length > most && (
              <Item icon="clock">
                <button className={classes.line} onClick={() => setMost(most + AT_A_TIME)}>
                  {t("common.showMore", { count: Math.min(entries.length - most, AT_A_TIME) })}
                </button>
              </Item>
            )}
            {entries.slice(-most).map(({ item }) => item)}
          </ol>
        );
      }}
    </Loaded>
  );
}

function Item({ icon, color, children }: Look & { children: ReactNode }) {
  return (
    <li>
      <span className={classes.mark} style={{ color }}>
        <Icon name={icon} size={13} />
      </span>
      {children}
    </li>
  );
}

function Deed({ who, did, at, children }: { who: string | null; did: string; at: string; children?: ReactNode }) {
  const { t } = useTranslation();
  return (
    <div className={classes.line}>
      <span>
        <b>{who || t("proposals.discussion.someone")}</b> {did}
      </span>
      {children} <Ago time={at} />
    </div>
  );
}

function EventItem({ event }: { event: Event }) {
  const { t } = useTranslation();
  const kind = kindOf(event)!;
  return (
    <Item {...EVENT_LOOKS[kind]}>
      <Deed
        who={event.actor_name}
        did={t(`proposals.events.${kind}`, { revision: Number(event.detail.revision) })}
        at={event.at}
      />
    </Item>
  );
}

function ReviewItem({ review, proposal }: { review: Review; proposal: Proposal }) {
  const { t } = useTranslation();
  const { verdict, body, revision, pod, metric, snapshot } = review;
  const isEarlier = revision < proposal.revision;
  const place = {
    ...(isEarlier && { revision: String(revision) }),
    ...(snapshot && { snapshot }),
    ...(pod && { pod }),
    ...(metric && { metric }),
  };
  const deed = (
    <Deed who={review.author} did={t(`proposals.events.${verdict}`, { revision })} at={review.created_at}>
      {(pod || metric) && (
        <Link preventScrollReset to={paths.proposal(proposal.id, place)} state="pointed" className={classes.target}>
          {nameOfTarget(review)}
        </Link>
      )}
      {isEarlier && (
        <Tag>
          {verdict === "comment" ? t("proposals.revisions.one", { revision }) : t("proposals.discussion.dropped")}
        </Tag>
      )}
    </Deed>
  );
  return (
    <Item {...REVIEW_LOOKS[verdict]}>
      {body.trim() ? (
        <article className={classes.comment}>
          {deed}
          <Markdown text={body} />
        </article>
      ) : (
        deed
      )}
    </Item>
  );
}
