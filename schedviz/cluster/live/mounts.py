"""Tell from a scheduler's pod which ConfigMap holds its configuration.

A snapshot keeps neither commands nor such volumes, so this looks at the pod as the API server sent it.
"""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

import msgspec

from schedviz.cluster.objects.meta import Metadata, Part

_CONFIG_FLAG = re.compile(r"""--config[= ]+["']?([^\s"']+)""")


class MountedConfig(NamedTuple):
    namespace: str
    name: str
    pod: str
    """As NS/NAME."""


class _Reference(Part):
    name: str = ""


class _Projection(Part):
    config_map: _Reference | None = None


class _Projected(Part):
    sources: list[_Projection] | None = None


class _Volume(_Projection):
    name: str = ""
    projected: _Projected | None = None


class _Mount(Part):
    name: str
    mount_path: str


class _Container(Part):
    image: str = ""
    command: tuple[str, ...] = ()
    args: tuple[str, ...] = ()
    volume_mounts: tuple[_Mount, ...] = ()


class _Spec(Part):
    containers: tuple[_Container, ...] = ()
    volumes: tuple[_Volume, ...] = ()


class _Pod(Part):
    metadata: Metadata
    spec: _Spec


def mounted_configs(raw_pod: bytes) -> Iterator[MountedConfig]:
    if b"--config" not in raw_pod:  # Spares nearly every pod a second parse.
        return
    pod = msgspec.json.decode(raw_pod, type=_Pod)
    namespace = pod.metadata.namespace
    names = {name for container in pod.spec.containers for name in _config_volumes(container)}
    for volume in pod.spec.volumes:
        if volume.name in names:
            for source in (volume.projected and volume.projected.sources) or [volume]:
                if source.config_map and source.config_map.name:
                    yield MountedConfig(namespace, source.config_map.name, f"{namespace}/{pod.metadata.name}")


def _config_volumes(container: _Container) -> list[str]:
    """The volumes under the file that a scheduler is given as `--config`."""
    line = " ".join(container.command + container.args)
    flag = _CONFIG_FLAG.search(line)
    if not flag or "scheduler" not in container.image + line[: flag.start()]:
        return []
    return [each.name for each in container.volume_mounts if PurePosixPath(flag[1]).is_relative_to(each.mount_path)]
