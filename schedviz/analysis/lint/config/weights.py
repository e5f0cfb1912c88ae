"""Weights and scoring arguments that do not do what they seem to."""

from collections.abc import Iterator

from schedviz.analysis.lint.config.subjects import FIT, WrittenProfile, args_path
from schedviz.analysis.lint.results import Finding
from schedviz.engine.config.decoding import shown
from schedviz.engine.config.editing import entries
from schedviz.engine.config.schema import MULTI_POINT
from schedviz.engine.config.stock import DEFAULT_PLUGINS
from schedviz.engine.plugins.balanced_allocation import BalancedAllocation

_DEFAULT_WEIGHTS = {each.name: each.weight for each in DEFAULT_PLUGINS}
_SCORING_ARGS = {FIT: "scoringStrategy", BalancedAllocation.name: "resources"}


def unused_strategy(profile: WrittenProfile) -> Iterator[Finding]:
    for plugin, field in _SCORING_ARGS.items():
        if profile.written_args(plugin).get(field) and not profile.weight(plugin):
            yield profile.finding(
                "strategy-unused",
                "warning",
                f"In {profile.name}, {plugin} is given `{field}`, but its score is off, so that has no effect.",
                f"Enable {plugin} under `plugins.score`, or remove `{field}`.",
                args_path(plugin, field),
            )
    strategy = profile.strategy
    if profile.weight(FIT) and strategy.requested_to_capacity_ratio and strategy.type != "RequestedToCapacityRatio":
        yield profile.finding(
            "strategy-unused",
            "warning",
            f"In {profile.name}, the `requestedToCapacityRatio` shape has no effect, as the type is {strategy.type}.",
            "Set `type: RequestedToCapacityRatio`, or remove the shape.",
            args_path(FIT, "scoringStrategy.requestedToCapacityRatio"),
        )


def zero_weights(profile: WrittenProfile) -> Iterator[Finding]:
    has_multi_point = profile.config.version in ("v1", "v1beta3")
    in_effect = {
        each.get("name", ""): (point, each.get("weight"))
        for point in ((MULTI_POINT, "score") if has_multi_point else ("score",))
        for each in entries(profile.written, point, "enabled")
    }
    for plugin, (point, weight) in in_effect.items():
        name, default = shown(plugin), _DEFAULT_WEIGHTS.get(plugin, 0)
        path = f"plugins.{point}.enabled[{name}].weight"
        # `--write-config-to` puts `weight: 0` on every plugin under multiPoint that has no default weight.
        if point == MULTI_POINT and not (default and profile.weight(plugin)):
            continue
        if weight == 0:
            message = f"In {profile.name}, {name} has `weight: 0`. The scheduler reads that as 1, so it still scores."
            remedy = "To turn its score off, take it out of `enabled` and list it under `plugins.score.disabled`."
            yield profile.finding("weight-zero", "warning", message, remedy, path)
        elif weight is None and default > 1 and has_multi_point:
            message = (
                f"In {profile.name}, {name} is enabled with no weight. The scheduler reads that as 1, not as its "
                f"default of {default}."
            )
            remedy = f"Write `weight: {default}` to keep the default, or `weight: 1` if that is meant."
            yield profile.finding("weight-zero", "warning", message, remedy, path)
    strategy = profile.written_args(FIT).get("scoringStrategy", {}) if profile.weight(FIT) else {}
    for each in strategy.get("resources", []):
        if each.get("weight") == 0:
            name = shown(each.get("name", ""))
            message = f"In {profile.name}, {name} has `weight: 0`. The scheduler reads that as 1, so it still scores."
            path = args_path(FIT, f"scoringStrategy.resources[{name}].weight")
            yield profile.finding("weight-zero", "warning", message, "To leave it out, take it off the list.", path)
