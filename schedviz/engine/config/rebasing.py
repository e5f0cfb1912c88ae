"""Carry a change over to a configuration that has moved on meanwhile."""

from itertools import chain
from typing import Any

from schedviz.cluster.messages import InputError
from schedviz.engine.config.decoding import shown
from schedviz.engine.config.normalizing import normalized
from schedviz.engine.config.profiles import resolve
from schedviz.engine.config.schema import Data

_NAMED_BY = {"profiles": "schedulerName", "pluginConfig": "name", "enabled": "name", "disabled": "name"}
_WHOLE = ("scoringStrategy",)  # One side's curve under the other's type would be nobody's choice.


def rebased(base: Data, proposed: Data, current: Data) -> Data:
    """`current`, changed as `proposed` changes `base`. Raises InputError where both changed one thing differently."""
    merged = normalized(_merged(normalized(base), normalized(proposed), normalized(current), ()))
    _check_weights(base, proposed, current, merged)
    return merged


def _check_weights(*documents: Data) -> None:
    """A weight can be stated in several places, so two changes may merge cleanly though one overrides the other."""
    configs = [resolve(each, []).profiles for each in documents]
    for name in configs[-1]:
        if all(name in each for each in configs):
            scorers = [each[name].scorers for each in configs]
            for plugin in dict.fromkeys(chain(*scorers)):
                base, ours, theirs, merged = (each.get(plugin) for each in scorers)
                if {ours, theirs} - {base} != {merged} - {base}:
                    raise _conflict(("profiles", name, plugin))


def _conflict(path: tuple[str, ...]) -> InputError:
    return InputError(f"both change `{'.'.join(map(shown, path))}`")


def _merged(base: Any, ours: Any, theirs: Any, path: tuple[str, ...]) -> Any:
    """None stands for what is absent."""
    if ours == base:
        return theirs
    if theirs in (base, ours):
        return ours
    key, sides = path[-1] if path else "", (base, ours, theirs)
    is_entry = len(path) > 1 and path[-2] in _NAMED_BY
    was_removed = is_entry and path[-2] != "pluginConfig" and None in (ours, theirs)
    if key not in _WHOLE and not was_removed and all(isinstance(each, dict | None) for each in sides):
        return _merged_fields(base or {}, ours or {}, theirs or {}, path) or None
    if key in _NAMED_BY and "args" not in path:
        by_name = [{entry.get(_NAMED_BY[key], ""): entry for entry in each or []} for each in sides]
        if all(len(named) == len(each or []) for named, each in zip(by_name, sides, strict=True)):
            entries = _merged_fields(by_name[0], by_name[1], by_name[2], path)
            return [{_NAMED_BY[key]: name} | entry for name, entry in entries.items()]
    raise _conflict(path)


def _merged_fields(base: Data, ours: Data, theirs: Data, path: tuple[str, ...]) -> Data:
    fields = {key: _merged(base.get(key), ours.get(key), theirs.get(key), (*path, key)) for key in theirs | ours}
    return {key: value for key, value in fields.items() if value is not None}
