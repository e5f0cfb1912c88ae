"""Requests and limits."""

from collections.abc import Iterator

from schedviz.analysis.lint.results import Finding, Severity
from schedviz.analysis.lint.workloads.subjects import Surroundings, Variant
from schedviz.cluster.admission.refusal import Invalid
from schedviz.cluster.messages import some_of
from schedviz.cluster.objects.pod import Resources
from schedviz.cluster.quantity import Quantity, amounts, is_bytes
from schedviz.cluster.requests import pod_requests
from schedviz.engine.config.decoding import shown

_WORDS = {"cpu": "CPU", "memory": "memory"}
_HIGHEST_RATIOS = {"cpu": 4, "memory": 1.5}
_FEWEST_BYTES = 2**16


def invalid(variant: Variant, _: Surroundings) -> Iterator[Finding]:
    """Other refusals depend on objects that a folder of manifests may well lack."""
    if isinstance(refusal := variant.template.refusal, Invalid):
        message = f"The API server refuses {variant.name}: `{refusal}`"
        remedy = "Keep each request at or below its limit. For a device such as a GPU, the two must be equal."
        yield Finding("invalid-resources", "error", message, remedy)


def no_requests(variant: Variant, _: Surroundings) -> Iterator[Finding]:
    spec, name = variant.spec, variant.name
    remedy = "Set `resources.requests` to what each container usually uses, or add a LimitRange with `defaultRequest`."
    requested = amounts(pod_requests(spec)) if variant.template.refusal else variant.template.requests
    lacking = [each for each in _WORDS if not requested.get(each)]
    if len(lacking) == len(_WORDS):
        message = (
            f"{name} requests no CPU and no memory, so it fits on a node that has neither left. It is also among the "
            "first to be evicted."
        )
        yield Finding("no-requests", "warning", message, remedy)
    elif lacking:
        message = f"{name} requests no {_WORDS[lacking[0]]}, so it fits on a node that has none left."
        yield Finding("no-requests", "warning", message, remedy)
    else:
        of_containers = _WORDS.keys() - (spec.resources.requests if spec.resources else ())
        bare = [shown(c.name) for c in variant.lasting_containers if not of_containers <= c.resources.requests.keys()]
        if bare:
            message = f"{name} lacks a CPU or a memory request for {some_of(bare)}, so no room is kept for that use."
            yield Finding("no-requests", "info", message, remedy)


def _stated(variant: Variant, *, with_init: bool) -> Iterator[tuple[str, Resources]]:
    spec = variant.spec
    for each in spec.containers + spec.init_containers if with_init else variant.lasting_containers:
        yield shown(each.name), each.resources
    if spec.resources:
        yield "spec.resources", spec.resources


def limit_ratios(variant: Variant, _: Surroundings) -> Iterator[Finding]:
    for resource, highest in _HIGHEST_RATIOS.items():
        pairs = [
            (limit.milli / request.milli, place, request, limit)
            for place, stated in _stated(variant, with_init=False)
            if (limit := stated.limits.get(resource))
            and (request := stated.requests.get(resource))
            and limit.milli > highest * request.milli > 0
            and not _is_slip(resource, request)
        ]
        if not pairs:
            continue
        ratio, place, request, limit = max(pairs, key=lambda each: each[0])
        shown_ratio = f"{ratio:,.2f}".rstrip("0").rstrip(".")
        severity: Severity
        if resource == "cpu":
            severity, remedy = "info", "Raise the CPU request to at least a quarter of the limit, or lower the limit."
            message = (
                f"In {variant.name}, `{place}` requests {request.as_written()} of CPU and may use "
                f"{limit.as_written()} (1:{shown_ratio}). On a busy node it can count only on its request."
            )
        else:
            severity, remedy = (
                "warning",
                "Raise the memory request to at least two thirds of the limit, or lower the limit.",
            )
            message = (
                f"In {variant.name}, `{place}` requests {request.as_written()} of memory and may use "
                f"{limit.as_written()} (1:{shown_ratio}). Nodes are filled by requests, so they can run out."
            )
        yield Finding("limit-ratio", severity, message, remedy)


def _is_slip(resource: str, amount: Quantity) -> bool:
    """The suffix alone does not tell: the API server writes `1.2Gi` as `1288490188800m`, and `2000m` as `2`."""
    if not is_bytes(resource) or not 0 < amount.value < _FEWEST_BYTES:
        return False
    return amount.text.endswith("m") or (resource == "memory" and amount.text[-1:].isdigit())


def millibytes(variant: Variant, _: Surroundings) -> Iterator[Finding]:
    slips = {
        (place, resource, amount.text): amount
        for place, stated in _stated(variant, with_init=True)
        for quantities in (stated.requests, stated.limits)
        for resource, amount in quantities.items()
        if _is_slip(resource, amount)
    }
    for (place, resource, text), amount in slips.items():
        size = f"{amount.milli / 1000:,g}"
        if text.endswith("m"):
            message = (
                f"In {variant.name}, `{place}` has `{resource}: {text}`, which is {size} bytes: `m` means thousandths."
            )
            remedy = f"Write `{text.removesuffix('m')}Mi`."
        else:
            message = f"In {variant.name}, `{place}` has `{resource}: {text}`, which is {size} bytes."
            remedy = "Write the amount with a unit, such as `Mi` or `Gi`."
        yield Finding("millibytes", "error", message, remedy)
