"""Keep a pod where its bound volumes can be reached and its unbound claims can get one."""

from collections import defaultdict
from typing import Annotated

import numpy as np
from msgspec import Meta

from schedviz.cluster.node_table import Ints, Mask
from schedviz.cluster.objects.storage import PersistentVolume, PersistentVolumeClaim
from schedviz.cluster.pods import Pod, Template
from schedviz.cluster.selectors import describe
from schedviz.cluster.storage import Storage, claim_name
from schedviz.engine.arrays import Scores, Selection
from schedviz.engine.framework import Args, Cause, FilterPlugin, PreFilterPlugin, Rejection, ReservePlugin, ScorePlugin
from schedviz.engine.plugins.csi_migration import in_tree_disk, migrated_affinity, migrated_nodes
from schedviz.engine.plugins.curve import Point, by_percent, check_shape
from schedviz.engine.plugins.storage_scoring import storage_scores
from schedviz.engine.plugins.volume_supply import VolumeSupply, reach
from schedviz.engine.state import State
from schedviz.engine.view import View

_SELECTED_NODE = "volume.kubernetes.io/selected-node"
_NO_VOLUME = "node(s) didn't find available persistent volumes to bind"
_EMPTIEST_FIRST = (Point(0, 10), Point(100, 0))


class VolumeBindingArgs(Args):
    bind_timeout_seconds: Annotated[int, Meta(ge=0)] = 600
    shape: Annotated[tuple[Point, ...], Meta(min_length=1)] = ()

    def __post_init__(self) -> None:
        check_shape(self.shape)


class OutOfReach(Cause):
    claim: PersistentVolumeClaim
    volume: PersistentVolume
    reach: Mask

    @property
    def places(self) -> str:
        terms = self.volume.required_nodes.node_selector_terms if self.volume.required_nodes else ()
        return " or ".join(describe(term.match_expressions) for term in terms)

    def __call__(self, node: int) -> str:
        return f"the volume of {self.claim.name} needs {self.places or 'a node in its zone'}"


class MadeElsewhere(Cause):
    claim: PersistentVolumeClaim
    node: str

    def __call__(self, node: int) -> str:
        return f"the volume of {self.claim.name} is being made for {self.node}"


class NoVolume(Cause):
    claim: PersistentVolumeClaim
    lacks_capacity: bool = False
    """Otherwise its class cannot make a volume there at all."""

    def __call__(self, node: int) -> str:
        name, size, class_name = self.claim.name, self.claim.size, self.claim.class_name
        if self.lacks_capacity:
            return f"{name} needs {size} of {class_name}; its driver reports less here"
        return f"{name} needs {size} of {class_name}; no such volume is free here, and none can be made"


def awaits_binding(claim: PersistentVolumeClaim, storage: Storage) -> bool:
    """Whether it must get its volume before its pod can be scheduled, and has not."""
    return not claim.is_bound and not storage.binds_late(claim)


class _Bindings:
    """What this run has given to claims, by NS/NAME: a volume that exists, or a node to provision one for."""

    def __init__(self, state: State) -> None:
        self.supply = state.cluster.derived(VolumeSupply)
        self.taken = np.zeros(self.supply.none, bool)
        self.volumes: dict[str, int] = {}
        self.nodes: dict[str, str] = {}
        self.made_for: dict[Pod, list[str]] = defaultdict(list)


class VolumeBinding(PreFilterPlugin, FilterPlugin, ScorePlugin, ReservePlugin):
    name = "VolumeBinding"
    args_type = VolumeBindingArgs
    reads_only_template = True
    reports_every_reason = True

    def __init__(self, state: State, args: VolumeBindingArgs) -> None:
        super().__init__(state, args)
        self._curve = by_percent(args.shape or _EMPTIEST_FIRST)

    def concerns(self, template: Template) -> bool:
        return bool(template.claims)

    def _claims(self, pod: Pod) -> list[PersistentVolumeClaim]:
        return list(filter(None, map(self.cluster.storage.claims.get, pod.template.claims)))

    def pre_filter(self, pod: Pod) -> str | None:
        for volume in pod.template.spec.volumes:
            key = f"{pod.template.namespace}/{(name := claim_name(pod.source, volume))}"
            if key not in pod.template.claims:
                continue
            if (claim := self.cluster.storage.claims.get(key)) is None:
                if volume.ephemeral:
                    return f'waiting for ephemeral volume controller to create the persistentvolumeclaim "{name}"'
                return f'persistentvolumeclaim "{name}" not found'
            if claim.status.phase == "Lost":
                return (
                    f'persistentvolumeclaim "{name}" bound to non-existent persistentvolume "{claim.spec.volume_name}"'
                )
            if claim.metadata.deletion_timestamp:
                return f'persistentvolumeclaim "{name}" is being deleted'
            if volume.ephemeral and not _is_owned(claim, pod):
                return f"PVC {key} was not created for pod {pod.key} (pod is not owner)"
        if any(awaits_binding(claim, self.cluster.storage) for claim in self._claims(pod)):
            return "pod has unbound immediate PersistentVolumeClaims"
        return None

    def filter(self, pod: Pod, view: View) -> list[Rejection]:
        rejections, far = [], ~self.nodes.everywhere
        for claim in self._claims(pod):
            if claim.is_bound and (volume := self.cluster.storage.volumes.get(claim.spec.volume_name)):
                why = OutOfReach(claim, volume, self._bound_reach(volume))
                newly = ~why.reach & ~far
                far = far | newly
                rejections.append(
                    Rejection("node(s) didn't match PersistentVolume's node affinity", newly[view.nodes], why)
                )
        return rejections + [Rejection(reason, failing[view.nodes], why) for reason, failing, why in self._unbound(pod)]

    def _bound_reach(self, volume: PersistentVolume) -> Mask:
        stated, in_tree = reach(self.cluster, volume.required_nodes), in_tree_disk(volume.spec)
        if in_tree and (zone_label := in_tree[0].zone_label):
            migrated = self.cluster.derived(migrated_nodes)[in_tree[0].plugin]
            return np.where(migrated, reach(self.cluster, migrated_affinity(volume, zone_label)), stated)
        return stated

    def _selected_node(self, claim: PersistentVolumeClaim) -> str | None:
        return self.state.shared(_Bindings).nodes.get(claim.key, claim.metadata.annotations.get(_SELECTED_NODE))

    def _match(self, pod: Pod) -> list[tuple[PersistentVolumeClaim, Ints]]:
        """Each late claim with the existing volume that it would get on each node. Smaller claims choose first."""
        late = [claim for claim in self._claims(pod) if self.cluster.storage.binds_late(claim)]
        matched: list[tuple[PersistentVolumeClaim, Ints]] = []
        for claim in sorted(late, key=lambda each: (self._selected_node(each) is None, each.size.milli)):
            bindings = self.state.shared(_Bindings)
            if self._selected_node(claim) is None:
                chosen = [volumes for _, volumes in matched]
                volumes = bindings.supply.smallest(claim, bindings.volumes.get(claim.key), bindings.taken, chosen)
            else:
                volumes = np.full(len(self.nodes), bindings.supply.none)
            matched.append((claim, volumes))
        return matched

    def _unbound(self, pod: Pod) -> list[tuple[str, Mask, Cause]]:
        """Upstream gives up on a node at its first claim that fails, so the masks do not overlap."""
        failures: list[tuple[str, Mask, Cause]] = []
        viable, matched = self.nodes.everywhere, self._match(pod)
        for claim, _ in matched:
            if (selected := self._selected_node(claim)) is not None:
                elsewhere = viable & ~self.nodes.named([selected])
                failures.append((_NO_VOLUME, elsewhere, MadeElsewhere(claim, selected)))
                viable = viable & ~elsewhere
        for claim, volumes in matched:
            supply, storage_class = self.state.shared(_Bindings).supply, self.cluster.storage.classes[claim.class_name]
            to_make = viable & (volumes == supply.none)
            impossible = to_make & ~supply.provisions_on(storage_class)
            full = to_make & ~impossible & ~supply.has_room(claim)
            failures.append((_NO_VOLUME, impossible, NoVolume(claim)))
            failures.append(("node(s) did not have enough free storage", full, NoVolume(claim, lacks_capacity=True)))
            viable = viable & ~impossible & ~full
        return failures

    def scores(self, template: Template) -> bool:
        storage = self.cluster.storage
        claims = filter(None, map(storage.claims.get, template.claims))
        return self.cluster.release.scores_storage and any(map(storage.binds_late, claims))

    def score(self, pod: Pod, nodes: Selection) -> Scores:
        return storage_scores(self.cluster, self._match(pod), self._curve)[nodes]

    def explain_score(self, pod: Pod, node: int) -> str:
        supply, parts = self.cluster.derived(VolumeSupply), []
        for claim, volumes in self._match(pod):
            volume = supply.volumes[volumes[node]] if volumes[node] != supply.none else None
            source = f"{volume.name} of {volume.size}" if volume else "a new volume"
            parts.append(f"{claim.name} needs {claim.size} and gets {source}")
        return "; ".join(parts)

    def reserve(self, pod: Pod, node: int) -> None:
        for claim, volumes in self._match(pod):
            bindings = self.state.shared(_Bindings)
            # A claim that another pod shares may have either already.
            if (volume := int(volumes[node])) == bindings.supply.none:
                if claim.key not in bindings.nodes:
                    bindings.nodes[claim.key] = self.nodes.names[node]
                    bindings.made_for[pod].append(claim.key)
            elif claim.key not in bindings.volumes:
                bindings.volumes[claim.key], bindings.taken[volume] = volume, True
                bindings.made_for[pod].append(claim.key)

    def unreserve(self, pod: Pod, node: int) -> None:
        bindings = self.state.shared(_Bindings)
        for key in bindings.made_for.pop(pod, ()):
            if bindings.nodes.pop(key, None) is None:
                bindings.taken[bindings.volumes.pop(key)] = False


def _is_owned(claim: PersistentVolumeClaim, pod: Pod) -> bool:
    owner, uid = claim.metadata.controller, pod.source.metadata.uid
    return owner is not None and owner.name == pod.source.name and (not uid or owner.uid == uid)
