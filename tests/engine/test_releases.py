"""Releases after 1.34, whose binaries were not recorded. The numbers are worked out from upstream's formulas."""

import pytest

from tests.builders import Ran, config, mounting, node, pod, running, thing


def scores(objects, plugin, version):
    ran = Ran(objects, kubernetes_version=version)
    return {name: each.get(plugin, 0) for name, each in ran["new"].scores.items()}


@pytest.mark.parametrize(
    ("kubelets", "used", "codes"),
    [
        ([], "1.34", []),
        (["v1.32.9-eks-113cf36", "v1.33.1+k3s1"], "1.33", []),
        (["v1.36.0"], "1.36", ["release-from-source"]),
        (["v1.23.5"], "1.23", ["unknown-release"]),
        (["v1.99.0"], "1.99", ["unknown-release"]),
    ],
)
def test_the_newest_kubelet_sets_the_release(kubelets, used, codes):
    ran = Ran(
        [node("old"), *(node(f"n{n}", status={"nodeInfo": {"kubeletVersion": v}}) for n, v in enumerate(kubelets))]
    )

    assert (ran.result.kubernetes_version, list(ran.warnings)) == (used, codes)


@pytest.mark.parametrize(("version", "expected"), [("1.35", {"a": 87, "b": 87}), ("1.36", {"a": 81, "b": 68})])
def test_balancing_scores_the_change_from_1_36(version, expected):
    # On a the shares go from (0, 0.5) to (0.25, 0.5), a balance of 75 to 87; on b from (0, 0) to (0.25, 0), 100 to 87.
    objects = [node("a"), node("b"), running("cache", "a", cpu=0, memory="4Gi"), pod("new", memory=0)]

    assert scores(objects, "NodeResourcesBalancedAllocation", version) == expected


@pytest.mark.parametrize(("version", "score"), [("1.35", 0), ("1.36", 48), ("1.37", 24)])
def test_image_volumes_count_from_1_36(version, score):
    # 1000Mi on half the nodes: (500 - 23) / (1000 - 23), and with a ceiling for two images (500 - 23) / (2000 - 23).
    holder = node("a", status={"images": [{"names": ["model:1"], "sizeBytes": 1000 * 2**20}]})
    objects = [holder, node("b"), pod("new", volumes=[{"name": "model", "image": {"reference": "model:1"}}])]

    assert scores(objects, "ImageLocality", version) == {"a": score, "b": 0}


@pytest.mark.parametrize(("version", "expected"), [("1.36", {"a": 0, "b": 0}), ("1.37", {"a": 50, "b": 90})])
def test_storage_capacity_is_scored_from_1_37(version, expected):
    def pool(host, capacity):
        topology = {"matchLabels": {"kubernetes.io/hostname": host}}
        return thing("CSIStorageCapacity", host, storageClassName="lvm", nodeTopology=topology, capacity=capacity)

    storage = [
        thing("CSIDriver", "lvm.io", spec={"storageCapacity": True}),
        thing("StorageClass", "lvm", provisioner="lvm.io", volumeBindingMode="WaitForFirstConsumer"),
        thing(
            "PersistentVolumeClaim",
            "data",
            spec={"storageClassName": "lvm", "resources": {"requests": {"storage": "10Gi"}}},
        ),
    ]
    objects = [
        node("a"),
        node("b"),
        *storage,
        pool("a", "20Gi"),
        pool("b", "100Gi"),
        pod("new", volumes=mounting("data")),
    ]

    assert scores(objects, "VolumeBinding", version) == expected


@pytest.mark.parametrize(("version", "placed"), [("1.36", "a"), ("1.37", "b")])
def test_a_driver_can_insist_on_being_installed_from_1_37(version, placed):
    storage = [
        thing("CSIDriver", "disk.io", spec={"preventPodSchedulingIfMissing": True}),
        thing("CSINode", "b", spec={"drivers": [{"name": "disk.io"}]}),
        thing("StorageClass", "disk", provisioner="disk.io", volumeBindingMode="WaitForFirstConsumer"),
        thing("PersistentVolumeClaim", "data", spec={"storageClassName": "disk"}),
    ]

    ran = Ran([node("a"), node("b"), *storage, pod("new", volumes=mounting("data"))], kubernetes_version=version)

    assert ran["new"].node == placed


@pytest.mark.parametrize(("version", "free"), [("1.32", "5"), ("1.36", "4"), ("1.37", "5")])
def test_a_resize_holds_the_larger_of_each_container_and_from_1_37_of_the_totals(version, free):
    def container(name, cpu):
        return {"name": name, "resources": {"requests": {"cpu": cpu}}}

    swapping = running("old", "a", status={"containerStatuses": [container("x", 2), container("z", 1)]})
    swapping["spec"]["containers"] = [container("x", 1), container("z", 2)]

    ran = Ran([node("a", cpu=8), swapping, pod("new", cpu=6)], kubernetes_version=version)

    assert ran.details("new") == {"a": [f"needs 6 cpu, {free} free of 8"]}


@pytest.mark.parametrize(("version", "outcome"), [("1.35", "scheduled"), ("1.36", "unschedulable")])
def test_a_pod_level_resize_counts_from_1_36(version, outcome):
    shrinking = running("old", "a", resources={"requests": {"cpu": 1}}, status={"resources": {"requests": {"cpu": 3}}})

    assert Ran([node("a"), shrinking, pod("new", cpu=2)], kubernetes_version=version)["new"].outcome == outcome


def test_what_later_releases_add_and_we_lack_is_said():
    unspread = config(profiles=[{"pluginConfig": [{"name": "PodTopologySpread", "args": {"defaultingType": "List"}}]}])

    ran = Ran([node("a"), pod("new", hostNetwork=True, hostUsers=False)], unspread, kubernetes_version="1.36")

    assert set(ran.warnings) == {"release-from-source", "batching-not-modelled", "declared-features"}
