"""What stored configurations say, whatever their formatting. They never change, so the answers are kept."""

import hashlib
from threading import Lock

from cachetools import LRUCache, cached

from schedviz.engine.config import SchedulerConfig, default_config
from schedviz.engine.config.difference import ConfigDiff, config_diff
from schedviz.engine.config.normalizing import normalized
from schedviz.engine.config.writing import to_yaml
from schedviz.web.clusters.models import Config


def say_the_same(one: Config | None, other: Config | None) -> bool:
    """None stands for the upstream defaults."""
    return one == other or _fingerprint(one) == _fingerprint(other)


@cached(LRUCache(64), key=lambda base, proposed: (base and base.id, proposed.id), lock=Lock())
def difference(base: Config | None, proposed: Config) -> ConfigDiff:
    return config_diff(_parsed(base), _parsed(proposed))


@cached(LRUCache(4096), key=lambda config: config and config.id, lock=Lock())
def _fingerprint(config: Config | None) -> bytes:
    return hashlib.sha256(to_yaml(normalized(_parsed(config).document)).encode()).digest()


def _parsed(config: Config | None) -> SchedulerConfig:
    return config.parse() if config else default_config()
