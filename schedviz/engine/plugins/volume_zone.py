"""Keep a pod in the zone and the region that its volumes are labelled with."""

from schedviz.cluster.node_table import LEGACY_REGION, LEGACY_ZONE, REGION, ZONE, Mask
from schedviz.cluster.objects.meta import Requirement
from schedviz.cluster.objects.storage import PersistentVolumeClaim
from schedviz.cluster.pods import Pod, Template
from schedviz.engine.framework import Cause, FilterPlugin, PreFilterPlugin, Rejection
from schedviz.engine.view import View

_CURRENT_LABEL = {LEGACY_ZONE: ZONE, LEGACY_REGION: REGION, ZONE: ZONE, REGION: REGION}


class Elsewhere(Cause):
    claim: PersistentVolumeClaim
    places: tuple[str, ...]

    def __call__(self, node: int) -> str:
        return f"the volume of {self.claim.name} is in {' or '.join(self.places)}"


class VolumeZone(PreFilterPlugin, FilterPlugin):
    name = "VolumeZone"
    reads_only_template = True

    def concerns(self, template: Template) -> bool:
        return bool(template.claims)

    def _claims(self, template: Template) -> list[PersistentVolumeClaim]:
        """Upstream does not look at ephemeral claims here."""
        named = (each.persistent_volume_claim for each in template.spec.volumes)
        keys = (f"{template.namespace}/{each.claim_name}" for each in named if each)
        return [claim for key in keys if key in template.claims and (claim := self.cluster.storage.claims.get(key))]

    def pre_filter(self, pod: Pod) -> str | None:
        for claim in self._claims(pod.template):
            if claim.spec.volume_name and claim.spec.volume_name not in self.cluster.storage.volumes:
                return f'persistentvolume "{claim.spec.volume_name}" not found'
        return None

    def filter(self, pod: Pod, view: View) -> list[Rejection]:
        rejections = []
        for claim in self._claims(pod.template):
            volume = self.cluster.storage.volumes.get(claim.spec.volume_name)
            for key in _CURRENT_LABEL:
                places = tuple(
                    each.strip() for each in (volume.metadata.labels.get(key, "") if volume else "").split("__")
                )
                if all(places):
                    why = Elsewhere(claim, places)
                    outside = self._outside(key, places)[view.nodes]
                    rejections.append(Rejection("node(s) had no available volume zone", outside, why))
        return rejections

    def _outside(self, key: str, places: tuple[str, ...]) -> Mask:
        """A node without any zone or region label is taken to be in a cluster of one zone."""
        stated, current = (
            self.nodes.matching((Requirement(each, "In", places),)) for each in (key, _CURRENT_LABEL[key])
        )
        unlabelled = self.nodes.matching(tuple(Requirement(each, "DoesNotExist") for each in _CURRENT_LABEL))
        return ~(stated | (current & ~self.nodes.label(key).present) | unlabelled)
