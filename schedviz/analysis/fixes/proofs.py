"""What a whole run shows of a proposal: where the pod went, and at whose expense."""

from collections.abc import Sequence
from typing import NamedTuple

from schedviz.analysis.fixes.change import edits_by_pod
from schedviz.analysis.fixes.commands.pod_edits import instructions_for
from schedviz.analysis.fixes.platforms import IMAGES_MUST_SUIT, foreign_nodes
from schedviz.analysis.fixes.proposals import Proposal
from schedviz.analysis.fixes.results import Fix
from schedviz.analysis.scenario import Scenario, to_plain
from schedviz.analysis.simulation import Simulation
from schedviz.cluster.cluster import Cluster
from schedviz.cluster.messages import some_of
from schedviz.engine.decision import Decision

Placed = dict[str, Decision]


def placed_at_the_end(log: Sequence[Decision]) -> Placed:
    placed = {}
    for decision in log:
        if decision.node:
            placed[decision.pod] = decision
        for victim in decision.victims or ():
            placed.pop(victim, None)
    return placed


class Proof(NamedTuple):
    proposal: Proposal
    scenario: Scenario
    decision: Decision
    displaced: list[str]
    """The pods that had a node without the fix, and are left without one."""
    is_a_swap: bool
    """As many pods lose a node as gain one."""

    @property
    def rank(self) -> tuple[bool, bool, float]:
        """Among those of one tier."""
        return bool(self.displaced), self.is_a_swap, self.proposal.cost

    def as_fix(self, cluster: Cluster) -> Fix:
        """`cluster` is as it was before the fix."""
        changes, kinds, node = self.proposal.changes, self.proposal.kinds, self.decision.node or ""
        told = instructions_for(edits_by_pod(changes), cluster)
        caveats = []
        if victims := self.decision.victims:
            caveats.append(f"The pod gets its node by evicting {some_of(victims)}.")
        if displaced := self.displaced:
            caveats.append(f"In the same run, this leaves {some_of(displaced)} without a node instead.")
        if "add-nodes" in kinds and node in cluster.nodes.index:
            caveats.append(f"Pods ahead in the queue go to the new room, which leaves {node} to this one.")
        if self.proposal.risks_the_images:
            caveats.append(IMAGES_MUST_SUIT)
        caveats += [text for change in changes for text in change.caveats] + told.caveats
        commands = [command for change in changes for command in change.commands] + told.commands
        # Pasted into a terminal, a control character acts as a key does, whatever quotes stand around it.
        if not all(map(str.isprintable, commands)):
            commands = []
            caveats.append("No command is given, since a name holds a character that Kubernetes does not allow.")
        return Fix(
            self.proposal.description, node, to_plain(self.scenario), kinds, commands, list(dict.fromkeys(caveats))
        )


def proof_of(proposal: Proposal, trial: Simulation, decision: Decision, before: Placed, after: Placed) -> Proof:
    nodes, spec = trial.cluster.nodes, trial.cluster.pod_by_key[decision.pod].template.spec
    is_foreign = bool(foreign_nodes(nodes, spec)[nodes.index[decision.node or ""]])
    proved = Proposal(proposal.changes, decision.outcome == "preempting", is_foreign)
    displaced = [key for key in before if key not in after and key not in (decision.victims or ())]
    is_a_swap = len(displaced) >= len(after.keys() - before.keys())
    return Proof(proved, trial.scenario, decision, displaced, is_a_swap)
