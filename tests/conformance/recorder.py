"""Ask the real control plane what happens to each pending pod of a case.

Pods go in one at a time, by priority and then in file order. A scheduler only says why it eliminated nodes when it
finds none, so a twin of the pod goes first, which the extender turns away from every node.
"""

import contextlib
import copy

from tests.conformance.extender import TWIN
from tests.conformance.kinds import SYSTEM_PRIORITIES, is_pending, key_of, namespace_of, url_of
from tests.conformance.messages import eliminations
from tests.conformance.plane import Refused
from tests.conformance.witness import DEFAULT_PROFILE, Witness, scheduler_version

SAMPLING_STARTS = 100  # nodes
HOLD = [{"name": "example.com/recorder"}]


def record(plane, case):
    """The case with the real answers as `expected`."""
    objects = case["objects"]
    queue = _in_queue_order(objects)
    held = [pod for pod in queue if _must_exist_early(pod)]
    set_up(plane, objects)
    plane.load(_held_objects(held, objects))
    with contextlib.closing(Witness(plane, case["config"])) as witness:
        witness.await_start()
        for pod in held:
            if _nominated_node(pod):  # the queue notes a gated pod's nomination on an update, not on arrival
                plane.call("PATCH", url_of(pod) + "/status", {"status": {"nominatedNodeName": _nominated_node(pod)}})
        session = _Session(plane, witness, with_twins=_twins_leave_no_trace(objects))
        answers = [session.decide(pod) for pod in queue]
        if case.get("retries"):
            failed = [pod for pod, answer in zip(queue, answers, strict=True) if answer["outcome"] == "unschedulable"]
            answers += session.retry(failed)
    return case | {"kubernetes": scheduler_version(), "expected": answers}


def set_up(plane, objects):
    """Replace the cluster with these objects, less the pending pods. Claims without a status must pass admission."""
    new_claims = [obj for obj in objects if obj["kind"] == "PersistentVolumeClaim" and "status" not in obj]
    plane.wipe()
    plane.load([obj for obj in objects if not is_pending(obj) and obj not in new_claims])
    for claim in new_claims:
        try:
            plane.create(claim)
        except Refused as refusal:
            if "is forbidden" not in str(refusal):
                raise


class _Session:
    def __init__(self, plane, witness, with_twins):
        self.plane, self.witness, self.with_twins = plane, witness, with_twins

    def decide(self, pod):
        answer = {"pod": key_of(pod)}
        has_profile = _profile(pod) in self.witness.profile_names
        gated = bool(pod["spec"].get("schedulingGates"))
        if _must_exist_early(pod):
            self.plane.call("PATCH", url_of(pod), {"spec": {"schedulingGates": None}})
        else:
            if self.with_twins and has_profile and not gated:
                answer |= self._ask_twin(pod)
            try:
                self.plane.create(pod)
            except Refused as refusal:
                return {"pod": key_of(pod), "outcome": "rejected", "message": str(refusal)}
        if not has_profile:
            return answer | {"outcome": "ignored"}
        if gated:
            return answer | {"outcome": "gated"}
        verdict = self._verdict(pod)
        if answer.get("feasible", verdict["feasible"]) != verdict["feasible"]:
            raise AssertionError(f"{key_of(pod)} and its twin found different nodes")
        return answer | verdict

    def retry(self, waiting):
        """Go through the waiting pods in queue order until a whole round places none; answer for those placed."""
        answers = []
        while True:
            still_waiting = []
            for pod in waiting:
                self.plane.remove(pod)
                self.plane.remove(_twin_of(pod))
                answer = self.decide(pod)
                if answer["outcome"] == "unschedulable":
                    still_waiting.append(pod)
                else:
                    answers.append(answer | {"retry": True})
            if len(still_waiting) == len(waiting):
                return answers
            waiting = still_waiting

    def _ask_twin(self, pod):
        twin = _twin_of(pod)
        try:
            self.plane.create(twin)
        except Refused:
            return {}  # the pod itself will be refused too, under its own name
        attempt = self.witness.await_attempt(key_of(twin))
        eliminated = eliminations(attempt.message)
        eliminated.pop(TWIN, None)
        return {"eliminated": eliminated, "feasible": attempt.feasible or []}

    def _verdict(self, pod):
        attempt = self.witness.await_attempt(key_of(pod))
        seen = {"feasible": attempt.feasible or []}
        if attempt.victims:
            self._complete_preemption(pod, attempt.victims_node, attempt.victims)
            return seen | {"outcome": "preempting", "node": attempt.victims_node, "victims": sorted(attempt.victims)}
        if attempt.message:
            return seen | {"outcome": "unschedulable", "message": attempt.message}
        if attempt.node != attempt.best_node():
            raise AssertionError(f"{key_of(pod)} went to {attempt.node}, which the log does not rank first")
        self.witness.await_volume_caches()
        return seen | {"outcome": "scheduled", "node": attempt.node, "scores": dict(sorted(attempt.scores.items()))}

    def _complete_preemption(self, pod, node, victims):
        """The victims leave and the pod takes its node at once."""
        for victim in victims:
            namespace, name = victim.split("/")
            self.plane.remove({"kind": "Pod", "metadata": {"namespace": namespace, "name": name}})
        binding = {"metadata": {"name": pod["metadata"]["name"]}, "target": {"kind": "Node", "name": node}}
        self.plane.call("POST", url_of(pod) + "/binding", binding)
        self.witness.await_cache(present=key_of(pod), absent=victims)


def _in_queue_order(objects):
    classes = [obj for obj in objects if obj["kind"] == "PriorityClass"]
    priorities = SYSTEM_PRIORITIES | {c["metadata"]["name"]: c["value"] for c in classes}
    default = next((c["value"] for c in classes if c.get("globalDefault")), 0)
    pending = filter(is_pending, objects)
    return sorted(pending, key=lambda pod: -priorities.get(pod["spec"].get("priorityClassName"), default))


def _twins_leave_no_trace(objects):
    """A twin would use up quota, and move the start of the search on a cluster that is sampled."""
    kinds = [obj["kind"] for obj in objects]
    return "ResourceQuota" not in kinds and kinds.count("Node") < SAMPLING_STARTS


def _twin_of(pod):
    twin = copy.deepcopy(pod)
    twin["metadata"]["name"] += TWIN
    twin["spec"]["schedulerName"] = _profile(pod) + TWIN
    return twin


def _profile(pod):
    return pod["spec"].get("schedulerName", DEFAULT_PROFILE)


def _nominated_node(pod):
    return pod.get("status", {}).get("nominatedNodeName")


def _ephemeral_volumes(pod):
    return [volume for volume in pod["spec"].get("volumes", []) if "ephemeral" in volume]


def _must_exist_early(pod):
    """A nominated pod holds room before its turn, and an ephemeral claim needs its owner's uid."""
    return bool(_nominated_node(pod) or _ephemeral_volumes(pod))


def _held_objects(pods, objects):
    """The pods behind a gate, with their ephemeral claims."""
    held = []
    for pod in pods:
        meta = {"uid": key_of(pod)} | pod["metadata"]
        gated = pod | {"metadata": meta, "spec": pod["spec"] | {"schedulingGates": HOLD}, "status": {}}
        held += [gated, *ephemeral_claims(gated, objects)]
    return held


def ephemeral_claims(pod, objects):
    """The claims that the ephemeral volume controller would make for a pod that has a uid."""
    existing = {key_of(obj) for obj in objects if obj["kind"] == "PersistentVolumeClaim"}
    meta = pod["metadata"]
    owner = {"apiVersion": "v1", "kind": "Pod", "name": meta["name"], "uid": meta["uid"], "controller": True}
    claims = [
        {
            "kind": "PersistentVolumeClaim",
            "metadata": {
                "name": f"{meta['name']}-{volume['name']}",
                "namespace": namespace_of(pod),
                "ownerReferences": [owner],
            },
            "spec": volume["ephemeral"]["volumeClaimTemplate"]["spec"],
        }
        for volume in _ephemeral_volumes(pod)
    ]
    return [claim for claim in claims if key_of(claim) not in existing]
