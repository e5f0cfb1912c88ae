import json

import pytest

from schedviz.cluster.live.mounts import mounted_configs
from tests.live.shop import scheduler_pod


def mounted(container=None, **spec):
    pod = scheduler_pod("ns", "pod", "settings")
    pod["spec"]["containers"][0] |= container or {}
    pod["spec"] |= spec
    return [each.name for each in mounted_configs(json.dumps(pod).encode())]


@pytest.mark.parametrize(
    "container",
    [
        {},
        {"args": ["--config", "/etc/scheduler/config.yaml"]},
        {"image": "tools", "args": ["sh", "-c", "exec kube-scheduler --config='/etc/scheduler/a.yaml' -v 2"]},
        {"volumeMounts": [{"name": "config", "mountPath": "/etc/scheduler/config.yaml", "subPath": "config.yaml"}]},
    ],
)
def test_the_config_map_under_the_config_flag(container):
    assert mounted(container) == ["settings"]


@pytest.mark.parametrize(
    "container",
    [
        {"image": "prometheus"},
        {"image": "airflow", "args": ["scheduler"]},
        {"args": ["--config=/etc/scheduler-2/config.yaml"]},
        {"args": ["--config-dir=/etc/scheduler"]},
    ],
)
def test_other_config_maps_are_left_alone(container):
    assert mounted(container) == []


def test_a_projected_volume():
    sources = [{"secret": {"name": "key"}}, {"configMap": {"name": "inner"}}]

    assert mounted(volumes=[{"name": "config", "projected": {"sources": sources}}]) == ["inner"]


def test_a_file_on_the_host():
    assert mounted(volumes=[{"name": "config", "hostPath": {"path": "/etc/kubernetes"}}]) == []
