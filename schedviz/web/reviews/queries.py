"""Proposals and revisions with all that their serializers read, in a fixed number of queries."""

from django.db.models import Prefetch, QuerySet

from schedviz.web.reviews.models import Pair, Proposal, Review, Revision, Trial, Verdict


def _replays(path: str) -> list["Prefetch[str]"]:
    heavy = ("snapshot__inventory_json", "base_run__report_json", "proposed_run__report_json")
    return [
        Prefetch(f"{path}pairs", Pair.objects.select_related("snapshot", "base_run", "proposed_run").defer(*heavy)),
        Prefetch(f"{path}pairs__trials", Trial.objects.defer("measurements_json")),
    ]


def proposals() -> QuerySet[Proposal]:
    verdicts = Review.objects.exclude(verdict=Verdict.COMMENT).select_related("created_by").defer("body")
    return (
        Proposal.objects.select_related("created_by", "cluster__config", "latest__base", "latest__proposed")
        .defer("latest__proposed__text")
        .prefetch_related(*_replays("latest__"), Prefetch("latest__reviews", verdicts))
    )


def revisions_of(proposal: Proposal) -> QuerySet[Revision]:
    revisions = proposal.revisions.select_related("created_by", "base", "proposed").order_by("-number")
    return revisions.defer("base__text", "proposed__text").prefetch_related(*_replays(""))
