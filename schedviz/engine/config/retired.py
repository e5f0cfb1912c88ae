"""Plugins that Kubernetes no longer has, rewritten to those that do their work now."""

from msgspec import Struct

from schedviz.cluster.messages import Notice
from schedviz.engine.config.decoding import Decoder
from schedviz.engine.config.editing import add, args_of, entries, is_on_by_default, names
from schedviz.engine.config.schema import MULTI_POINT, Data, Section
from schedviz.engine.plugins.curve import Point

FIT, SPREAD = "NodeResourcesFit", "PodTopologySpread"
LEAST, MOST, RATIO = "NodeResourcesLeastAllocated", "NodeResourcesMostAllocated", "RequestedToCapacityRatio"
SELECTOR_SPREADS = ("SelectorSpread", "DefaultPodTopologySpread")

_STRATEGIES = {LEAST: "LeastAllocated", MOST: "MostAllocated", RATIO: RATIO}
_VOLUME_LIMITS = ("EBSLimits", "GCEPDLimits", "AzureDiskLimits", "CinderLimits")
_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"

SUCCESSORS = (
    dict.fromkeys(_STRATEGIES, FIT)
    | dict.fromkeys(SELECTOR_SPREADS, SPREAD)
    | dict.fromkeys(_VOLUME_LIMITS, "NodeVolumeLimits")
)
RETIRED = {*SUCCESSORS, "NodeLabel", "ServiceAffinity", "NodePreferAvoidPods", "NodeResourceLimits"}

_DIFFERENCES = {
    SPREAD: ", whose default constraints spread the same pods by another formula",
    "NodeVolumeLimits": ", which takes its limits from CSINode objects",
}


class Resource(Struct):
    name: str = ""
    weight: int = 0


class OldArgs(Section):
    api_version: str = ""
    kind: str = ""


class AllocatedArgs(OldArgs):
    resources: tuple[Resource, ...] = ()


class RatioArgs(AllocatedArgs):
    shape: tuple[Point, ...] = ()


class NodeLabelArgs(OldArgs):
    present_labels: tuple[str, ...] = ()
    absent_labels: tuple[str, ...] = ()
    present_labels_preference: tuple[str, ...] = ()
    absent_labels_preference: tuple[str, ...] = ()


RETIRED_ARGS: dict[str, type] = {
    LEAST: AllocatedArgs,
    MOST: AllocatedArgs,
    RATIO: RatioArgs,
    "NodeLabel": NodeLabelArgs,
}


def without_equal(what: str) -> Notice:
    return Notice("plugin-dropped", f"{what} has no equal in today's scheduler, so it is left out.")


class Retirement:
    """Rewrites one profile in place. Its structure has been checked already."""

    def __init__(self, profile: Data, notices: list[Notice]) -> None:
        self._profile, self._notices = profile, notices
        self._args: dict[str, Data] = {}

    def run(self) -> None:
        used = {name for point in self._profile.get("plugins", {}) for name in names(self._profile, point, "enabled")}
        filters_labels = any("NodeLabel" in names(self._profile, point, "enabled") for point in ("filter", MULTI_POINT))
        self._take_args(used)
        self._merge_resource_scorers()
        for point in list(self._profile.get("plugins", {})):
            enabled = entries(self._profile, point, "enabled")
            stated, enabled[:] = list(enabled), []
            current = {each.get("name") for each in stated}
            for each in stated:
                if each.get("name") not in RETIRED:
                    enabled.append(each)
                elif successor := self._successor(each["name"], point):
                    is_redundant = point != "score" and is_on_by_default(self._profile, point, successor)
                    if successor not in current and not is_redundant:
                        add(self._profile, point, "enabled", each | {"name": successor})
        if filters_labels:
            self._require_labels()

    def _take_args(self, used: set[str]) -> None:
        configs = self._profile.get("pluginConfig", [])
        for index, each in enumerate(configs):
            name = each.get("name")
            if name in used and name in RETIRED:
                kind, path = RETIRED_ARGS.get(name), f"pluginConfig[{index}].args"
                self._args[name] = Decoder().checked(each.get("args"), kind, path) if kind else {}
        configs[:] = [each for each in configs if each.get("name") not in self._args]

    def _converted(self, text: str) -> None:
        self._notices.append(Notice("plugin-converted", text))

    def _successor(self, name: str, point: str) -> str | None:
        if successor := SUCCESSORS.get(name):
            self._converted(f"{name} no longer exists, and became {successor}{_DIFFERENCES.get(successor, '')}.")
        elif name != "NodeLabel":
            self._notices.append(without_equal(name))
        elif point != "filter":
            self._notices.append(without_equal("NodeLabel's score"))
        return successor

    def _merge_resource_scorers(self) -> None:
        """There is room for one, as NodeResourcesFit's strategy."""
        weights: dict[str, int] = {}
        for point in (MULTI_POINT, "score"):
            enabled = entries(self._profile, point, "enabled")
            weights |= {each["name"]: each.get("weight") or 1 for each in enabled if each.get("name") in _STRATEGIES}
            enabled[:] = [each for each in enabled if each.get("name") not in _STRATEGIES]
        if not weights:
            return
        if FIT in names(self._profile, "score", "enabled"):
            self._notices.extend(without_equal(f"{name} beside {FIT}'s own score") for name in weights)
            return
        if {LEAST, MOST} <= weights.keys() and self._resources(LEAST) == self._resources(MOST):
            # They add up to 100 on every node, so what counts is the difference of their weights.
            shared = min(weights[LEAST], weights[MOST])
            weights[LEAST] -= shared
            weights[MOST] -= shared
            self._converted(
                f"{LEAST} and {MOST} are both on and cancel out, up to rounding: each loses {shared} weight."
            )
        weights = {name: weight for name, weight in weights.items() if weight}
        if not weights:
            if is_on_by_default(self._profile, "score", FIT):
                add(self._profile, "score", "disabled", {"name": FIT})
            return
        # At equal weights, the one that is not a default shows what the user wants.
        chosen = max(weights, key=lambda name: (weights[name], name != LEAST))
        self._notices.extend(without_equal(f"{name} beside {chosen}") for name in weights if name != chosen)
        add(self._profile, "score", "enabled", {"name": FIT, "weight": weights[chosen]})
        self._set_strategy(chosen)

    def _resources(self, scorer: str) -> dict[str, int]:
        stated = self._args.get(scorer, {}).get("resources")
        return {each.get("name", ""): each.get("weight") or 1 for each in stated} if stated else {"cpu": 1, "memory": 1}

    def _set_strategy(self, scorer: str) -> None:
        args = self._args.get(scorer, {})
        strategy: Data = {"type": _STRATEGIES[scorer]}
        if args.get("resources"):
            strategy["resources"] = args["resources"]
        if scorer == RATIO:
            strategy["requestedToCapacityRatio"] = {"shape": args.get("shape", [])}
        args_of(self._profile, FIT)["scoringStrategy"] = strategy
        self._converted(f"{scorer} no longer exists, and became {FIT} with the strategy {strategy['type']}.")

    def _require_labels(self) -> None:
        args = self._args.get("NodeLabel", {})
        wanted = [{"key": key, "operator": "Exists"} for key in args.get("presentLabels", [])]
        wanted += [{"key": key, "operator": "DoesNotExist"} for key in args.get("absentLabels", [])]
        if not wanted:
            return
        filters = names(self._profile, "filter", "enabled")
        is_on = "NodeAffinity" in filters or is_on_by_default(self._profile, "filter", "NodeAffinity")
        if not is_on or "addedAffinity" in args_of(self._profile, "NodeAffinity"):
            self._notices.append(without_equal("NodeLabel's filter, with NodeAffinity as it is set here,"))
            return
        selector = {"nodeSelectorTerms": [{"matchExpressions": wanted}]}
        args_of(self._profile, "NodeAffinity")["addedAffinity"] = {_REQUIRED: selector}
        self._converted("NodeLabel no longer exists, and its filter became NodeAffinity's `addedAffinity`.")
