"""KubeSchedulerConfiguration: reading it, converting it to v1, and working out each profile's plugins."""

from schedviz.engine.config.profiles import Profile, SchedulerConfig, default_config
from schedviz.engine.config.reader import read_config
from schedviz.engine.config.versions import to_v1
from schedviz.engine.config.weights import with_weights

__all__ = ["Profile", "SchedulerConfig", "default_config", "read_config", "to_v1", "with_weights"]
