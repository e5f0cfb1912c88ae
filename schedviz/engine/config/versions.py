"""Any version of a configuration as v1.

A converted file should place pods as the original did, so where an old version's default weights differ from v1's
they are written out. Each version is read as the last release that accepted it would read it.
"""

from copy import deepcopy
from typing import NamedTuple

from msgspec import convert, to_builtins

from schedviz.cluster.documents import errors_naming
from schedviz.cluster.messages import InputError, Notice
from schedviz.cluster.scheduler_configs import API_GROUP, API_VERSION, LEGACY_KIND
from schedviz.engine.config.decoding import Decoder, refuse_repeats
from schedviz.engine.config.editing import add, args_of, entries, is_on_by_default, names
from schedviz.engine.config.plugin_sets import merged
from schedviz.engine.config.policy import from_legacy_extenders, from_policy
from schedviz.engine.config.retired import FIT, LEAST, RETIRED, RETIRED_ARGS, SELECTOR_SPREADS, SPREAD, Retirement
from schedviz.engine.config.schema import EVERY_DEFAULT, LEASES, MULTI_POINT, ConfigFile, Data, PluginEntry, PluginSet
from schedviz.engine.config.stock import STOCK_POINTS
from schedviz.engine.framework import Args
from schedviz.engine.registry import PLUGINS


class OldVersion(NamedTuple):
    releases: str
    removed_fields: tuple[str, ...]
    """What it has and v1 lacks."""
    lacks: tuple[str, ...]
    """Top-level fields and extension points that came later."""
    scorers: dict[str, int] | None
    """The default weights, unless they are v1's."""


_ADDRESSES = ("healthzBindAddress", "metricsBindAddress")
_OLD_LOCKS = ("endpoints", "configmaps", "endpointsleases", "configmapsleases")
_LIGHT = dict.fromkeys(
    ("NodeResourcesBalancedAllocation", "ImageLocality", "InterPodAffinity", "NodeAffinity", "TaintToleration"), 1
)
_OLD_VERSIONS = {
    "v1alpha2": OldVersion(
        "1.18",
        (*_ADDRESSES, "disablePreemption", "bindTimeoutSeconds"),
        ("delayCacheUntilActive", "parallelism", MULTI_POINT, "preEnqueue", "postFilter"),
        _LIGHT | {LEAST: 1, SPREAD: 1, "DefaultPodTopologySpread": 1},
    ),
    "v1beta1": OldVersion(
        "1.19 to 1.22", _ADDRESSES, ("delayCacheUntilActive", MULTI_POINT, "preEnqueue"), _LIGHT | {LEAST: 1, SPREAD: 2}
    ),
    "v1beta2": OldVersion("1.22 to 1.27", _ADDRESSES, ("delayCacheUntilActive",), _LIGHT | {FIT: 1, SPREAD: 2}),
    "v1beta3": OldVersion("1.23 to 1.28", (), ("delayCacheUntilActive",), None),
}


def to_v1(document: Data) -> tuple[Data, list[Notice]]:
    """A new document, with all that the given one says and v1 can say, and what the user should know about it."""
    document, stated = deepcopy(document), document.get("apiVersion")
    notices: list[Notice] = []
    if document.get("kind") == LEGACY_KIND:
        document = from_policy(document, notices)
    elif stated == API_VERSION:
        document = Decoder().checked(document, ConfigFile)
    elif version := next((each for each in _OLD_VERSIONS if stated == f"{API_GROUP}/{each}"), None):
        document = _Upgrade(version, notices).file(document)
    elif isinstance(stated, str) and stated.endswith("/v1alpha1"):
        raise InputError("`apiVersion`: v1alpha1 has no profiles and is not read. If it names a Policy, give that")
    else:
        raise InputError(f"`apiVersion` must be {API_VERSION}, or that with {', '.join(_OLD_VERSIONS)}")
    for index, profile in enumerate(document.get("profiles", [])):
        with errors_naming(f"profiles[{index}]"):
            for point in profile.get("plugins", {}):
                old = (name for name in names(profile, point, "enabled") if name in RETIRED)
                refuse_repeats(old, f"plugins.{point}.enabled")
            Retirement(profile, notices).run()
    return document, notices


class _Upgrade:
    def __init__(self, name: str, notices: list[Notice]) -> None:
        self._name, self._version, self._notices = name, _OLD_VERSIONS[name], notices

    def file(self, document: Data) -> Data:
        self._announce()
        self._refuse_later(document, self._version.lacks, "")
        removed = {key: document.pop(key) for key in self._version.removed_fields if key in document}
        if addresses := [f"`{key}`" for key in _ADDRESSES if key in removed]:
            self._changed(f"v1 has no {' or '.join(addresses)}; the scheduler's flags set its address.")
        election = document.get("leaderElection")
        if isinstance(election, dict) and election.get("resourceLock") in _OLD_LOCKS:
            election["resourceLock"] = LEASES
            self._changed(f"`leaderElection.resourceLock` became `{LEASES}`, the only lock that is left.")
        if self._name == "v1alpha2" and document.get("extenders"):
            document["extenders"] = from_legacy_extenders(document["extenders"], self._notices)
        upgraded: Data = Decoder().checked(document | {"apiVersion": API_VERSION}, ConfigFile)
        if self._version.scorers and not upgraded.get("profiles"):
            upgraded["profiles"] = [{}]
        for index, profile in enumerate(upgraded.get("profiles", [])):
            with errors_naming(f"profiles[{index}]"):
                self._profile(profile)
            self._move_into(profile, removed)
        return upgraded

    def _announce(self) -> None:
        weights = (
            "with the same defaults"
            if self._version.scorers is None
            else "keeping its default weights: 1 for TaintToleration, NodeAffinity and InterPodAffinity, where v1 has "
            "3, 2 and 2. The plugins themselves work as they do today"
        )
        text = f"Only Kubernetes {self._version.releases} accepts {self._name}. It was converted to v1, {weights}."
        self._notices.append(Notice("api-version-removed", text))

    def _changed(self, text: str) -> None:
        self._notices.append(Notice("field-converted", text))

    def _refuse_later(self, stated: Data, later: tuple[str, ...], path: str) -> None:
        for key in later:
            if key in stated:
                raise InputError(f"{self._name} has no field `{path}{key}`; it came with a later `apiVersion`")

    def _move_into(self, profile: Data, removed: Data) -> None:
        if Decoder().decode(removed.get("disablePreemption") or False, bool, "disablePreemption"):
            add(profile, "postFilter", "disabled", {"name": "DefaultPreemption"})
        if (timeout := removed.get("bindTimeoutSeconds")) is not None:
            args_of(profile, "VolumeBinding")["bindTimeoutSeconds"] = Decoder().decode(
                timeout, int, "bindTimeoutSeconds"
            )

    def _profile(self, profile: Data) -> None:
        self._refuse_later(profile, ("percentageOfNodesToScore",), "")
        self._refuse_later(profile.get("plugins", {}), self._version.lacks, "plugins.")
        for index, config in enumerate(profile.get("pluginConfig", [])):
            if isinstance(config.get("args"), dict):
                self._args(config, f"pluginConfig[{index}].args")
        if self._version.scorers:
            self._points(profile)
            self._spell_out_scorers(profile, self._version.scorers)

    def _args(self, config: Data, path: str) -> None:
        name = config.get("name", "")
        if config["args"].get("apiVersion") == f"{API_GROUP}/{self._name}":
            config["args"]["apiVersion"] = API_VERSION
        kind = PLUGINS[name].args_type if name in STOCK_POINTS else RETIRED_ARGS.get(name, Args)
        if self._name == "v1alpha2" and kind is not Args:  # Each plugin read its own arguments, loosely.
            decoder = Decoder(allows_unknown=True, ignores_case=True)
            config["args"] = decoder.tidy(config["args"], kind, path)
            self._notices += decoder.notices()
        args = config["args"]
        if name == SPREAD and self._name in ("v1alpha2", "v1beta1") and args.get("defaultConstraints"):
            args["defaultingType"] = args.get("defaultingType") or "List"

    def _points(self, profile: Data) -> None:
        """These versions list the defaults point by point, with no multiPoint behind them."""
        plugins = profile.get("plugins", {})
        if plugins.pop(MULTI_POINT, None):
            self._changed("The scheduler ignores `plugins.multiPoint` in v1beta2, so it is left out.")
        if self._name == "v1alpha2" and "unreserve" in plugins:
            for each in entries(profile, "unreserve", "enabled"):
                add(profile, "reserve", "enabled", {"name": ""} | each)
            del plugins["unreserve"]
            self._changed("`plugins.unreserve` became part of `plugins.reserve`.")
        for point in plugins:
            refuse_repeats(names(profile, point, "enabled"), f"plugins.{point}.enabled")
            if point != "score":
                # Naming a default again left it in its place; in v1 it would go first.
                enabled, disabled = entries(profile, point, "enabled"), entries(profile, point, "disabled")
                enabled[:] = [each for each in enabled if not is_on_by_default(profile, point, each.get("name", ""))]
                disabled[:] = [each for each in disabled if each.get("name") not in RETIRED]

    def _spell_out_scorers(self, profile: Data, defaults: dict[str, int]) -> None:
        plugins = profile.setdefault("plugins", {})
        stated = convert(plugins.get("score", {}), PluginSet)
        scorers = merged([PluginEntry(name, weight) for name, weight in defaults.items()], stated)
        own, on = {each.name for each in stated.enabled}, {each.name for each in scorers}
        if SPREAD in on and self._name == "v1alpha2" and on.isdisjoint(SELECTOR_SPREADS):
            args_of(profile, SPREAD)["defaultingType"] = "List"
        if SPREAD not in own and not own.isdisjoint(SELECTOR_SPREADS):  # A stated weight beats a default one.
            scorers = [each for each in scorers if each.name != SPREAD]
        idle = [each for each in stated.disabled if each.name not in (*defaults, EVERY_DEFAULT, "NodePreferAvoidPods")]
        plugins["score"] = {
            "disabled": to_builtins([PluginEntry(EVERY_DEFAULT), *idle]),
            "enabled": to_builtins(scorers),
        }
