"""Image names that ImageLocality cannot match."""

from collections.abc import Iterator

from schedviz.analysis.lint.results import Finding
from schedviz.analysis.lint.workloads.subjects import Surroundings, Variant
from schedviz.cluster.messages import counted
from schedviz.cluster.quantity import readable
from schedviz.engine.config.decoding import shown
from schedviz.engine.plugins.image_locality import NodeImages, with_tag


def short_names(variant: Variant, surroundings: Surroundings) -> Iterator[Finding]:
    known, nodes = surroundings.cluster.derived(NodeImages), len(surroundings.cluster.nodes)
    if not known.sizes or variant.pods[0].is_tied_to_node:
        return
    for image in dict.fromkeys(each.image for each in variant.spec.containers + variant.spec.init_containers):
        tagged = with_tag(image)
        full = f"docker.io/{tagged}" if "/" in tagged else f"docker.io/library/{tagged}"
        holders = len(known.holders.get(full, ()))
        # The full name must make a difference: some nodes have it, and it is large enough to score.
        if tagged not in known.sizes and holders < nodes and known.scores_alone(full):
            yield Finding(
                "short-image-name",
                "info",
                f"{variant.name} names the image `{shown(image)}`, but nodes list it as `{shown(full)}` "
                f"({readable('memory', known.sizes[full])}, on {holders:,} of {counted(nodes, 'node')}). "
                "ImageLocality compares names as they are written, so it scores 0 for this image.",
                "Write the image's name in full, with its registry.",
            )
