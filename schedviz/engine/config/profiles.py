"""From what a configuration says to the plugins that each profile runs, in order, with weights and arguments."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches

import msgspec

from schedviz.cluster.documents import errors_naming
from schedviz.cluster.messages import InputError, Notice
from schedviz.cluster.objects.pod import DEFAULT_SCHEDULER
from schedviz.engine.config.schema import API_VERSION, KIND, ConfigFile, PluginEntry, PluginSet, ProfileFile
from schedviz.engine.config.stock import DEFAULT_PLUGINS, NEEDS_PREPARATION, STOCK_POINTS
from schedviz.engine.framework import EXTENSION_POINTS, Args
from schedviz.engine.registry import PLUGINS

_MULTI_POINT = "multiPoint"
_INDISPENSABLE = {"queueSort": "PrioritySort", "bind": "DefaultBinder"}


@dataclass(frozen=True)
class Profile:
    name: str
    plugins: dict[str, list[str]]
    """By extension point."""
    weights: dict[str, int]
    args: dict[str, Args]
    percentage_of_nodes: int
    compares_nodes: bool
    """With no scorer and no extender, the first feasible node is taken."""
    unknown_plugins: list[str]


@dataclass(frozen=True)
class SchedulerConfig:
    profiles: dict[str, Profile]
    warnings: list[Notice] = field(default_factory=list)


def default_config() -> SchedulerConfig:
    return resolve(ConfigFile(API_VERSION, KIND))


def resolve(file: ConfigFile) -> SchedulerConfig:
    stated = file.profiles or [ProfileFile()]
    config = SchedulerConfig({})
    for index, each in enumerate(stated):
        with errors_naming(f"profiles[{index}]"):
            name = DEFAULT_SCHEDULER if each.scheduler_name is None and len(stated) == 1 else each.scheduler_name
            if not name:
                raise InputError("`schedulerName` is required")
            if name in config.profiles:
                raise InputError(f"another profile is named {name} too")
            config.profiles[name] = profile = _profile(name, each, file)
            config.warnings.extend(_warnings(profile))
    if len({tuple(each.plugins["queueSort"]) for each in config.profiles.values()}) > 1:
        raise InputError("all profiles share one queue, so they must have the same `queueSort` plugin")
    if file.extenders:
        text = "Extenders are not called, so any pod may go to a node that they would refuse or rank lower."
        config.warnings.append(Notice("extender-not-called", text))
    return config


def _profile(name: str, stated: ProfileFile, file: ConfigFile) -> Profile:
    for point, plugin_set in stated.plugins.items():
        if point != _MULTI_POINT and point not in EXTENSION_POINTS:
            raise InputError(
                f"`plugins.{point}` is not an extension point{_nearest(point, [*EXTENSION_POINTS, _MULTI_POINT])}"
            )
        _refuse_repeats((each.name for each in plugin_set.enabled), f"plugins.{point}.enabled")
    multi_point = _with_defaults(stated.plugins.get(_MULTI_POINT, PluginSet()))
    enabled = dict.fromkeys(each.name for plugin_set in stated.plugins.values() for each in plugin_set.enabled)
    unknown = [plugin for plugin in enabled if plugin not in PLUGINS]
    plugins = {point: _at(point, stated.plugins.get(point, PluginSet()), multi_point) for point in EXTENSION_POINTS}
    for point, stand_in in _INDISPENSABLE.items():
        if not plugins[point] and not unknown:
            raise InputError(f"no plugin is left at `{point}`; enable {stand_in}")
        plugins[point] = plugins[point] or [stand_in]
    if len(plugins["queueSort"]) > 1:
        raise InputError(f"only one plugin can be at `queueSort`, not {' and '.join(plugins['queueSort'])}")
    weights = {each.name: each.weight or 1 for each in multi_point + stated.plugins.get("score", PluginSet()).enabled}
    percentage = stated.percentage_of_nodes_to_score
    return Profile(
        name,
        plugins,
        weights,
        _args(stated, file),
        file.percentage_of_nodes_to_score if percentage is None else percentage,
        bool(plugins["score"] or unknown or any(each.filter_verb or each.prioritize_verb for each in file.extenders)),
        unknown,
    )


def _with_defaults(stated: PluginSet) -> list[PluginEntry]:
    disabled, own = {each.name for each in stated.disabled}, {each.name: each for each in stated.enabled}
    kept = (
        [] if "*" in disabled else [own.pop(each.name, each) for each in DEFAULT_PLUGINS if each.name not in disabled]
    )
    return kept + list(own.values())


def _extends(plugin: str, point: str) -> bool:
    if plugin in STOCK_POINTS:
        return point in STOCK_POINTS[plugin]
    return plugin in PLUGINS and issubclass(PLUGINS[plugin], EXTENSION_POINTS[point])


def _at(point: str, stated: PluginSet, multi_point: list[PluginEntry]) -> list[str]:
    own = [each.name for each in stated.enabled if each.name in PLUGINS]
    for plugin in own:
        if not _extends(plugin, point):
            raise InputError(f"`plugins.{point}.enabled`: {plugin} is not a {point} plugin")
    disabled = {each.name for each in stated.disabled}
    offered = [
        each.name for each in multi_point if _extends(each.name, point) and disabled.isdisjoint((each.name, "*"))
    ]
    return list(dict.fromkeys([plugin for plugin in own if plugin in offered] + offered + own))


def _args(stated: ProfileFile, file: ConfigFile) -> dict[str, Args]:
    _refuse_repeats((each.name for each in stated.plugin_config), "pluginConfig")
    given = {each.name: each.args for each in stated.plugin_config}
    if managed := [r.name for each in file.extenders for r in each.managed_resources if r.ignored_by_scheduler]:
        given["NodeResourcesFit"] = given.get("NodeResourcesFit", {}) | {"ignoredResources": managed}
    args = {}
    for name, plugin in PLUGINS.items():
        with errors_naming(f"`pluginConfig` of {name}"):
            args[name] = msgspec.convert(given.get(name, {}) if plugin.args_type is not Args else {}, plugin.args_type)
    return args


def _refuse_repeats(names: Iterable[str], path: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"`{path}` names {name} {count} times")


def _nearest(name: str, known: Iterable[str]) -> str:
    return "".join(f" (did you mean {each}?)" for each in get_close_matches(name[:100], list(known), 1))


def _warnings(profile: Profile) -> Iterable[Notice]:
    for plugin in profile.unknown_plugins:
        text = f"The plugin {plugin} is not modelled{_nearest(plugin, PLUGINS)}, so {profile.name} runs without it."
        yield Notice("unknown-plugin", text)
    for (first, second), plugins in NEEDS_PREPARATION.items():
        for plugin in plugins:
            if plugin in profile.plugins[second] and plugin not in profile.plugins[first]:
                text = (
                    f"In {profile.name}, {plugin} is on at {second} but off at {first}. The real scheduler would fail "
                    "pods with an internal error; here it runs as if it were on at both."
                )
                yield Notice("half-enabled-plugin", text)
