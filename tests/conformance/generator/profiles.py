"""The scheduler's configuration: plugins, weights, several profiles, and how many nodes it looks at."""

from tests.conformance.generator.objects import HARD, affinity_of, main_container, name_of, named_node_term

SCORERS = [
    "TaintToleration",
    "NodeAffinity",
    "NodeResourcesFit",
    "PodTopologySpread",
    "InterPodAffinity",
    "NodeResourcesBalancedAllocation",
    "ImageLocality",
]
FILTERS = [
    "NodeUnschedulable",
    "TaintToleration",
    "NodeAffinity",
    "NodePorts",
    "NodeResourcesFit",
    "PodTopologySpread",
    "InterPodAffinity",
]


def profiles(c):
    c.config["profiles"][0]["plugins"] = _plugins(c)
    packing = {"name": "NodeResourcesFit", "args": {"scoringStrategy": {"type": "MostAllocated"}}}
    c.config["profiles"].append({"schedulerName": "packer", "plugins": _plugins(c), "pluginConfig": [packing]})
    for pod in c.some(c.pending, 0.4):
        pod["spec"]["schedulerName"] = c.pick(["packer"] * 6 + ["volcano"])


def filter_profiles(c):
    """Filters left out or in another order, and a scheduler that does not preempt."""
    own_list = ["PrioritySort", *c.few(FILTERS, 7), "DefaultPreemption", "ImageLocality", "DefaultBinder"]
    c.config["profiles"][0]["plugins"] = c.pick(
        [
            {"multiPoint": {"disabled": _named(["*"]), "enabled": _named(own_list)}},
            {"multiPoint": {"disabled": _named(c.few([*FILTERS, "DynamicResources", "DefaultPreemption"], 3))}},
            {"filter": {"disabled": _named(c.few(FILTERS, 3))}},
            {"filter": {"disabled": _named(["*"]), "enabled": _named(c.few(FILTERS, 7))}},
            {"filter": {"enabled": _named(c.few(FILTERS, 4))}},
            {"postFilter": {"disabled": _named([c.pick(["*", "DefaultPreemption", "DynamicResources"])])}},
        ]
    )


def sampling(c):
    if c.maybe(0.7):
        percentage = c.pick([10, 30, 70, 100])
        c.pick([c.config, c.config["profiles"][0]])["percentageOfNodesToScore"] = percentage


def uneven_searches(c):
    """Pods that move the start of the search by odd steps: pinned to a few nodes, choosy, or fitting nowhere."""
    for pod in c.pending:
        match c.pick(["plain", "plain", "pinned", "pinned", "choosy", "huge"]):
            case "pinned":
                terms = [named_node_term(name_of(node)) for node in c.few(c.nodes, 3)]
                affinity_of(pod)["nodeAffinity"] = {HARD: {"nodeSelectorTerms": terms}}
            case "choosy":
                pod["spec"]["nodeSelector"] = {"disk": "ssd"}
            case "huge":
                main_container(pod)["resources"]["requests"]["cpu"] = c.pick(["12", "64"])


def _weighted(c):
    return [
        {"name": name} | ({"weight": c.pick([1, 2, 5, 20, 100])} if c.maybe(0.85) else {}) for name in c.few(SCORERS, 4)
    ]


def _named(names):
    return [{"name": name} for name in names]


def _plugins(c):
    again = _weighted(c)
    return c.pick(
        [
            {"score": {"enabled": _weighted(c)}},
            {"multiPoint": {"enabled": _weighted(c)}},
            {"score": {"disabled": _named(["*"]), "enabled": _weighted(c)}},
            {"score": {"disabled": _named(plugin["name"] for plugin in again), "enabled": again}},
            {"score": {"disabled": _named(c.few(SCORERS, 3)), "enabled": _weighted(c)}},
            {"multiPoint": {"enabled": _weighted(c)}, "score": {"enabled": _weighted(c)}},
            {"multiPoint": {"disabled": _named(c.few(SCORERS, 2))}},
            {"filter": {"disabled": _named(["TaintToleration"])}},
            {"filter": {"enabled": _named(["NodeResourcesFit", "NodeAffinity"])}},
        ]
    )
