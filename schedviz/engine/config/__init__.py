"""KubeSchedulerConfiguration: reading it, and working out each profile's plugins."""

from schedviz.engine.config.profiles import Profile, SchedulerConfig, default_config
from schedviz.engine.config.reader import read_config

__all__ = ["Profile", "SchedulerConfig", "default_config", "read_config"]
