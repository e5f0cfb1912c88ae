"""The configuration for a run that was given none."""

from schedviz.cluster.messages import InputError, Notice
from schedviz.cluster.objects.pod import DEFAULT_SCHEDULER
from schedviz.cluster.objects.scheduler import SchedulerConfigMap
from schedviz.cluster.snapshot import Snapshot
from schedviz.engine.config import SchedulerConfig, default_config, read_config
from schedviz.engine.config.joining import joined


def config_for(snapshot: Snapshot) -> tuple[SchedulerConfig, str | None]:
    """The profiles found in the dump, and where they were found; else the upstream defaults.

    A cluster's own scheduler is often out of sight while a second one is not, so a missing default profile is added.
    """
    sources: dict[str, SchedulerConfig] = {}
    notices, origins = [], []
    for holder in snapshot.all(SchedulerConfigMap):
        origin = holder.key.removeprefix("default/")
        for text in holder.data.values():
            try:
                found = read_config(text, origin)
            except InputError as error:
                notices.append(Notice("config-unusable", f"A configuration in the dump is not used: {error}"))
                continue
            if new := {name: found for name in found.profiles if name not in sources}:
                sources |= new
                notices += found.warnings
                origins.append(origin)
            else:
                text = f"The configuration in {origin} is not used: an earlier one in the dump has the same profiles."
                notices.append(Notice("config-unused", text))
    sources.setdefault(DEFAULT_SCHEDULER, default_config())
    profiles = {name: source.profiles[name] for name, source in sources.items()}
    return SchedulerConfig(profiles, notices, joined(sources)), ", ".join(dict.fromkeys(origins)) or None
