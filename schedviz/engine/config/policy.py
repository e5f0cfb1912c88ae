"""A legacy `Policy` as a v1 document that still names old plugins. It is read as Kubernetes 1.22 read it."""

from typing import Annotated

from msgspec import Meta, json

from schedviz.cluster.messages import Notice
from schedviz.cluster.objects.pod import DEFAULT_SCHEDULER
from schedviz.engine.config.decoding import Decoder, nearest, shown
from schedviz.engine.config.editing import add, args_of, names
from schedviz.engine.config.retired import FIT, LEAST, MOST, RATIO, SPREAD, SUCCESSORS, RatioArgs, without_equal
from schedviz.engine.config.schema import EVERY_DEFAULT, HEADER, Data, Extender, Percentage, Section
from schedviz.engine.config.stock import STOCK_POINTS

# In the order in which they ran, whatever the file's order.
_PREDICATES = {
    "CheckNodeUnschedulable": ["NodeUnschedulable"],
    "GeneralPredicates": [FIT, "NodeName", "NodePorts", "NodeAffinity"],
    "HostName": ["NodeName"],
    "PodFitsHostPorts": ["NodePorts"],
    "PodFitsPorts": ["NodePorts"],
    "MatchNodeSelector": ["NodeAffinity"],
    "PodFitsResources": [FIT],
    "NoDiskConflict": ["VolumeRestrictions"],
    "PodToleratesNodeTaints": ["TaintToleration"],
    "CheckNodeLabelPresence": ["NodeLabel"],
    "CheckServiceAffinity": ["ServiceAffinity"],
    "MaxEBSVolumeCount": ["EBSLimits"],
    "MaxGCEPDVolumeCount": ["GCEPDLimits"],
    "MaxCSIVolumeCountPred": ["NodeVolumeLimits"],
    "MaxAzureDiskVolumeCount": ["AzureDiskLimits"],
    "MaxCinderVolumeCount": ["CinderLimits"],
    "CheckVolumeBinding": ["VolumeBinding"],
    "NoVolumeZoneConflict": ["VolumeZone"],
    "EvenPodsSpread": [SPREAD],
    "MatchInterPodAffinity": ["InterPodAffinity"],
}
_MANDATORY_PREDICATES = {"CheckNodeUnschedulable", "PodToleratesNodeTaints"}
_DEFAULT_PREDICATES = {
    *("GeneralPredicates", "NoDiskConflict", "MaxCSIVolumeCountPred", "CheckVolumeBinding"),
    *("NoVolumeZoneConflict", "EvenPodsSpread", "MatchInterPodAffinity"),
}
_NOW_TAINTS = {
    *("CheckNodeCondition", "CheckNodeMemoryPressure", "CheckNodeDiskPressure", "CheckNodePIDPressure"),
    "PodToleratesNodeNoExecuteTaints",
}

# Each one's plugin, and its weight if the file has no `priorities`. Of two with one plugin, the first sets the weight.
_PRIORITIES = {
    "BalancedResourceAllocation": ("NodeResourcesBalancedAllocation", 1),
    "EvenPodsSpreadPriority": (SPREAD, 2),
    "ImageLocalityPriority": ("ImageLocality", 1),
    "InterPodAffinityPriority": ("InterPodAffinity", 1),
    "LeastRequestedPriority": (LEAST, 1),
    "MostRequestedPriority": (MOST, 0),
    "NodeAffinityPriority": ("NodeAffinity", 1),
    "NodePreferAvoidPodsPriority": ("NodePreferAvoidPods", 0),
    "RequestedToCapacityRatioPriority": (RATIO, 0),
    "ResourceLimitsPriority": ("NodeResourceLimits", 0),
    "SelectorSpreadPriority": (SPREAD, 1),
    "ServiceSpreadingPriority": (SPREAD, 0),
    "TaintTolerationPriority": ("TaintToleration", 1),
}


class LegacyExtender(Extender):
    http_timeout: int = 0  # type: ignore[assignment]
    """In nanoseconds."""


class LabelsPresence(Section):
    labels: tuple[str, ...] = ()
    presence: bool = False


class PredicateArgument(Section):
    labels_presence: LabelsPresence | None = None
    service_affinity: Data | None = None


class Predicate(Section):
    name: str = ""
    argument: PredicateArgument | None = None


class PriorityArgument(Section):
    requested_to_capacity_ratio_arguments: RatioArgs | None = None
    service_anti_affinity: Data | None = None
    label_preference: Data | None = None


class Priority(Section):
    weight: Annotated[int, Meta(ge=1, lt=2**31)]
    name: str = ""
    argument: PriorityArgument | None = None


class Policy(Section):
    kind: str
    api_version: str = ""
    predicates: list[Predicate] | None = None
    priorities: list[Priority] | None = None
    extenders: tuple[LegacyExtender, ...] = ()
    hard_pod_affinity_symmetric_weight: Percentage = 0
    always_check_all_predicates: bool = False


def from_legacy_extenders(stated: object, notices: list[Notice]) -> list[Data]:
    decoder = Decoder(allows_unknown=True, ignores_case=True)
    extenders: list[Data] = decoder.checked(stated, list[LegacyExtender], "extenders")
    notices += decoder.notices()
    for each in extenders:
        if (timeout := each.get("httpTimeout")) is not None:
            each["httpTimeout"] = f"{timeout}ns" if timeout % 10**9 else f"{timeout // 10**9}s"
    return extenders


def from_policy(document: Data, notices: list[Notice]) -> Data:
    decoder = Decoder(allows_unknown=True, ignores_case=True)
    tidy = decoder.tidy(document, Policy)
    policy = decoder.decode(tidy, Policy)
    text = (
        "Kubernetes accepts a Policy up to 1.22. It was converted to a v1 profile that keeps its predicates, "
        "priorities and weights, or where it lists none, those of 1.22. The plugins themselves work as they do today."
    )
    notices += [Notice("api-version-removed", text), *decoder.notices()]
    profile: Data = {"schedulerName": DEFAULT_SCHEDULER, "plugins": {}}
    for point in ("filter", "score"):
        add(profile, point, "disabled", {"name": EVERY_DEFAULT})
    _add_filters(profile, policy.predicates, notices)
    _add_scorers(profile, policy.priorities, notices)
    if weight := policy.hard_pod_affinity_symmetric_weight:
        args_of(profile, "InterPodAffinity")["hardPodAffinityWeight"] = weight
    if policy.always_check_all_predicates:
        notices.append(without_equal("`alwaysCheckAllPredicates`, which changes only messages,"))
    extenders = {"extenders": from_legacy_extenders(tidy["extenders"], notices)} if policy.extenders else {}
    return HEADER | {"profiles": [profile]} | extenders


def _unknown(noun: str, name: str, known: list[str]) -> Notice:
    return Notice("unknown-plugin", f"The {noun} {shown(name)} is not known{nearest(name, known)}, so it is left out.")


def _add_filters(profile: Data, stated: list[Predicate] | None, notices: list[Notice]) -> None:
    chosen = _MANDATORY_PREDICATES | (_DEFAULT_PREDICATES if stated is None else set())
    for each in stated or ():
        argument = each.argument or PredicateArgument()
        if each.name in _PREDICATES:
            chosen.add(each.name)
        elif labels := argument.labels_presence:
            chosen.add("CheckNodeLabelPresence")
            side = "presentLabels" if labels.presence else "absentLabels"
            args_of(profile, "NodeLabel").setdefault(side, []).extend(labels.labels)
        elif argument.service_affinity is not None:
            chosen.add("CheckServiceAffinity")
        elif each.name in _NOW_TAINTS:
            text = f"{each.name} no longer exists. Nodes' taints do its work, through TaintToleration."
            notices.append(Notice("plugin-converted", text))
        else:
            notices.append(_unknown("predicate", each.name, list(_PREDICATES)))
    plugins = [plugin for name, its_plugins in _PREDICATES.items() if name in chosen for plugin in its_plugins]
    for plugin in [*plugins, "DynamicResources"]:
        add(profile, "filter", "enabled", {"name": plugin})
    filters = {SUCCESSORS.get(name, name) for name in names(profile, "filter", "enabled")}
    for plugin, points in STOCK_POINTS.items():
        for point in ("preFilter", "reserve", "preBind"):
            if point in points and plugin not in filters:
                add(profile, point, "disabled", {"name": plugin})


def _add_scorers(profile: Data, stated: list[Priority] | None, notices: list[Notice]) -> None:
    weights = {name: weight for name, (_, weight) in _PRIORITIES.items() if weight and stated is None}
    for each in stated or ():
        argument = each.argument or PriorityArgument()
        if ratio := argument.requested_to_capacity_ratio_arguments:
            weights["RequestedToCapacityRatioPriority"] = each.weight
            args_of(profile, RATIO).update(json.decode(json.encode(ratio)))
        elif each.name in _PRIORITIES:
            weights[each.name] = each.weight
        elif argument.service_anti_affinity is not None or argument.label_preference is not None:
            form = "labelPreference" if argument.service_anti_affinity is None else "serviceAntiAffinity"
            notices.append(without_equal(f"The priority {shown(each.name)} (`{form}`)"))
        elif each.name != "EqualPriority":  # It scored all nodes alike.
            notices.append(_unknown("priority", each.name, list(_PRIORITIES)))
    for name, (plugin, _) in _PRIORITIES.items():
        if name in weights:
            add(profile, "score", "enabled", {"name": plugin, "weight": weights[name]})
    spreading = [name for name in _PRIORITIES if name in weights and _PRIORITIES[name][0] == SPREAD]
    if spreading == ["EvenPodsSpreadPriority"]:
        args_of(profile, SPREAD)["defaultingType"] = "List"
    elif spreading and stated is not None:
        text = f"{spreading[-1]} became {SPREAD}'s default constraints, with the weight of {spreading[0]}."
        notices.append(Notice("plugin-converted", text))
