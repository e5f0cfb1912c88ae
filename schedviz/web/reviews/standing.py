"""Where a proposal stands: judged afresh from its reviews, its comparison, and its cluster and people as they are."""

from collections.abc import Iterator
from functools import cached_property

import msgspec
from msgspec.structs import replace

from schedviz.analysis.comparison.requirements import check, parse_requirement
from schedviz.analysis.comparison.results import Comparison, RequirementResult
from schedviz.cluster.messages import InputError, Notice, some_of
from schedviz.web.accounts.models import Role, User
from schedviz.web.clusters.contents import difference, say_the_same
from schedviz.web.clusters.models import FROM_DUMP, Cluster
from schedviz.web.jobs.models import Status
from schedviz.web.reviews.models import UNDER_REVIEW, Proposal, Revision, State, Verdict
from schedviz.web.reviews.results import JudgedRequirement, Terms

NOT_COMPARED = "The comparison has not finished."
FAILED = "The comparison failed. A new revision runs it again."
CANCELLED = "The comparison was cancelled. A new revision runs it again."
STALE = "Its base is no longer the cluster's current configuration. Revise it onto the current one."


def _judged(expression: str, comparison: Comparison) -> RequirementResult:
    try:
        return check([parse_requirement(expression)], comparison.metrics)[0]
    except InputError as error:  # Its metric was left out, which must not pass.
        return RequirementResult(expression, False, str(error))


def outside_terms() -> object:
    """All that can change a proposal's row in a list while the proposal itself stays as it is."""
    approvers = User.objects.filter(is_active=True, role__in=Role.APPROVER.and_above())
    return (
        list(approvers.order_by("id").values_list("id", flat=True)),
        list(Cluster.objects.values_list("id", "config", "approvals_needed", "requirements")),
    )


class Standing:
    def __init__(self, proposal: Proposal) -> None:
        self.proposal, self.revision, self.cluster = proposal, proposal.latest, proposal.cluster
        self.is_under_review = proposal.state in UNDER_REVIEW

    @cached_property
    def terms(self) -> Terms:
        """Each approver's latest verdict on this revision counts, for as long as they are an approver."""
        if stored := self.proposal.applied_terms_json:
            return msgspec.json.decode(stored, type=Terms)
        verdicts = {
            user.name: review.verdict
            for review in self.revision.reviews.all()
            if review.verdict != Verdict.COMMENT
            and (user := review.created_by)
            and user.is_active
            and user.has_role(Role.APPROVER)
        }
        return Terms(
            self.cluster.approvals_needed if self.cluster else 1,
            self.cluster.requirements if self.cluster else [],
            [name for name, verdict in verdicts.items() if verdict == Verdict.APPROVE],
            [name for name, verdict in verdicts.items() if verdict == Verdict.REQUEST_CHANGES],
        )

    def comparisons(self, revision: Revision) -> list[Comparison]:
        """With the requirements judged, and without the long lists."""
        return [
            replace(stored, requirements=[_judged(each, stored) for each in self._expressions(revision)])
            for stored in (each.comparison for each in revision.conclusions)
        ]

    def _expressions(self, revision: Revision) -> list[str]:
        return list(dict.fromkeys(self.terms.requirements + revision.requirements))

    @cached_property
    def requirements(self) -> list[JudgedRequirement]:
        results = [each.requirements for each in self.comparisons(self.revision)]
        return [
            JudgedRequirement(
                expression,
                "cluster" if expression in self.terms.requirements else "proposal",
                all(each[index].met for each in results) if results else None,
            )
            for index, expression in enumerate(self._expressions(self.revision))
        ]

    @property
    def approvals(self) -> int:
        return len(self.terms.approved_by)

    @cached_property
    def stale(self) -> bool:
        cluster = self.cluster
        return self.is_under_review and cluster is not None and not say_the_same(self.revision.base, cluster.config)

    @property
    def state(self) -> str:
        if not self.is_under_review:
            return self.proposal.state
        if self.terms.changes_requested_by:
            return State.CHANGES_REQUESTED
        return State.OPEN if any(self._unmet()) else State.APPROVED

    @property
    def blockers(self) -> list[str]:
        return [*self._unmet(), *([STALE] if self.stale else [])] if self.is_under_review else []

    @property
    def why_not_compared(self) -> str | None:
        if not self.revision.has_ended:
            return NOT_COMPARED
        return {Status.FAILED: FAILED, Status.CANCELLED: CANCELLED}.get(Status(self.revision.status))

    def _unmet(self) -> Iterator[str]:
        if reason := self.why_not_compared:
            yield reason
        for each in self.requirements:
            if each.met is False:
                yield f"The requirement `{each.expression}` is not met, and no approval overrides it."
        if names := self.terms.changes_requested_by:
            yield f"Changes were requested by {some_of([f'`{name}`' for name in names])}."
        if (missing := self.terms.approvals_needed - self.approvals) > 0:
            yield "It needs 1 more approval." if missing == 1 else f"It needs {missing} more approvals."

    @property
    def warnings(self) -> list[Notice]:
        warnings = list(difference(self.revision.base, self.revision.proposed).warnings)
        if self.is_under_review and self.cluster and self.cluster.prices != self.revision.prices:
            text = "The cluster's prices have changed since this revision. `cost` uses the old ones until the next."
            warnings.append(Notice("prices-changed", text))
        if self.revision.proposed.text.startswith(FROM_DUMP):
            text = (
                "The proposed configuration was made from a dump, which keeps no keys or tokens and joins the profiles "
                "of several schedulers. Check the export against the original file."
            )
            warnings.append(Notice("made-from-dump", text))
        return warnings
