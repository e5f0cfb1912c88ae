"""A pod that the scheduler never tried: refused by the API server, held by a gate, or meant for another scheduler."""

import re

from schedviz.analysis.diagnosis.results import Blocker
from schedviz.analysis.diagnosis.words import named
from schedviz.cluster.pods import Pod
from schedviz.engine.decision import Decision

# The API server's wording is all that admission keeps of a refusal.
_REFUSAL = re.compile(r'(\S+) "([^"]*)" is (?:forbidden|invalid): (.*)', re.S)
_EXCEEDED = re.compile(r"exceeded quota: (\S+), requested: (\S+), used: (\S+), limited: (\S+)")
_UNSTATED = re.compile(r"failed quota: (\S+): must specify (.*)")
_NO_CLASS = re.compile(r'no (PriorityClass) with name (\S+) was found|pod rejected: (RuntimeClass) "(.*)" not found')
_OUT_OF_RANGE = re.compile(r"(usage|ratio) per (Container|Pod|PersistentVolumeClaim) is")


def untried_blocker(pod: Pod, decision: Decision, profiles: list[str]) -> Blocker | None:
    spec = pod.template.spec
    if decision.outcome == "ignored":
        text = f"It asks for the scheduler `{spec.scheduler_name}`, and this configuration has only {named(profiles)}."
        return Blocker("no-profile", text, ["Unless another scheduler of that name runs, nothing will ever place it."])
    if decision.outcome == "gated" and spec.scheduling_gates:
        text = (
            f"It waits until a controller removes its scheduling gates: {named(g.name for g in spec.scheduling_gates)}."
        )
        return Blocker("gated", text, plugin="SchedulingGates")
    if decision.outcome != "rejected" or not (found := _REFUSAL.fullmatch(decision.message or "")):
        return None
    kind, name, cause = found.groups()
    blocker = _refusal(cause)
    if kind == "persistentvolumeclaims":
        blocker.notes.append(f"What is refused is its claim `{name}`, without which the pod is not created.")
        blocker.claims.append(f"{pod.template.namespace}/{name}")
    elif kind not in ("pods", "Pod"):
        blocker.notes.append(f"What is refused is its controller `{name}`, without which the pod is not created.")
    return blocker


def _refusal(cause: str) -> Blocker:
    if found := _EXCEEDED.fullmatch(cause):
        asked, used, hard = (dict(pair.split("=") for pair in each.split(",")) for each in found.groups()[1:])
        first, *notes = (
            f"The ResourceQuota `{found[1]}` limits `{key}` to {hard[key]}; with {used[key]} in use, "
            f"there is no room for {asked[key]} more."
            for key in asked
        )
        return Blocker("quota", first, notes)
    if found := _UNSTATED.fullmatch(cause):
        gaps = [each.partition(" for: ") for each in found[2].split("; ")]
        text = f"The ResourceQuota `{found[1]}` makes every container state {named(key for key, _, _ in gaps)}."
        notes = [f"`{key}` is missing from {named(containers.split(','))}." for key, _, containers in gaps]
        return Blocker("quota", text, notes)
    if found := _NO_CLASS.fullmatch(cause):
        kind, name = filter(None, found.groups())
        return Blocker("class-missing", f"It names the {kind} `{name}`, which does not exist.")
    if _OUT_OF_RANGE.search(cause):
        return Blocker("limit-range", f"A LimitRange in its namespace refuses it: {cause}.")
    return Blocker("invalid", f"The API server refuses it: {cause}.")
