"""A `kubescheduler.config.k8s.io/v1` file, field for field. Like the real scheduler, we refuse unknown fields."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from schedviz.cluster.objects.meta import Int32

API_VERSION = "kubescheduler.config.k8s.io/v1"
KIND = "KubeSchedulerConfiguration"

Percentage = Annotated[int, Meta(ge=0, le=100)]
Positive = Annotated[int, Meta(ge=1)]


class Strict(Struct, rename="camel", forbid_unknown_fields=True, omit_defaults=True):
    pass


class PluginEntry(Strict):
    name: str
    weight: Int32 = 0


class PluginSet(Strict):
    enabled: list[PluginEntry] = []
    disabled: list[PluginEntry] = []


class PluginConfig(Strict):
    name: str
    args: dict[str, Any] = {}


class ProfileFile(Strict):
    scheduler_name: str | None = None
    percentage_of_nodes_to_score: Percentage | None = None
    plugins: dict[str, PluginSet] = {}
    plugin_config: list[PluginConfig] = []


class ManagedResource(Strict):
    name: str
    ignored_by_scheduler: bool = False


class Extender(Strict):
    url_prefix: str = ""
    filter_verb: str = ""
    preempt_verb: str = ""
    prioritize_verb: str = ""
    bind_verb: str = ""
    weight: int = 0
    enable_https: bool = field(default=False, name="enableHTTPS")
    tls_config: dict[str, Any] = {}
    http_timeout: str = ""
    node_cache_capable: bool = False
    managed_resources: list[ManagedResource] = []
    ignorable: bool = False


class LeaderElection(Strict):
    leader_elect: bool | None = None
    lease_duration: str = ""
    renew_deadline: str = ""
    retry_period: str = ""
    resource_lock: str = ""
    resource_name: str = ""
    resource_namespace: str = ""


class ClientConnection(Strict):
    kubeconfig: str = ""
    accept_content_types: str = ""
    content_type: str = ""
    qps: float = 0
    burst: Annotated[int, Meta(ge=0)] = 0


class ConfigFile(Strict):
    api_version: str
    kind: str
    profiles: list[ProfileFile] = []
    percentage_of_nodes_to_score: Percentage = 0
    extenders: list[Extender] = []
    parallelism: Positive = 16
    leader_election: LeaderElection | None = None
    client_connection: ClientConnection | None = None
    enable_profiling: bool = True
    enable_contention_profiling: bool = True
    pod_initial_backoff_seconds: Positive = 1
    pod_max_backoff_seconds: Positive = 10
    delay_cache_until_active: bool = False
