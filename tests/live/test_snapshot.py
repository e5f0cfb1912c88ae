import json

from schedviz.cluster.live.listing import PAGE_SIZE
from schedviz.cluster.snapshot import DUMP_COMMAND
from tests.builders import node, read, thing
from tests.live import shop
from tests.live.user import items


def test_pods_are_read_in_pages_and_only_by_get(admin, api_proxy):
    done = admin.snapshot()

    assert json.loads(done.stdout)["kind"] == "List"
    assert len(items(done.stdout, "Pod")) == shop.PODS
    assert [each.query["limit"] for each in api_proxy.lists("pods")] == [str(PAGE_SIZE)] * 2
    assert {each.method for each in api_proxy.requests} == {"GET"}
    assert f"Read {shop.NODES} nodes and {shop.PODS} pods" in done.stderr
    assert "Warning" not in done.stderr


def test_the_objects_and_the_decisions_are_those_of_kubectls_dump(admin, kubectl):
    admin.output("sh", "-c", DUMP_COMMAND, PATH=f"{kubectl.parent}:{admin.environment['PATH']}")
    dump, ours = (admin.home / "cluster.json").read_text(), admin.snapshot().stdout
    (admin.home / "ours.json").write_text(ours)

    assert [each for each in read(ours).objects if each.kind != "ConfigMap"] == read(dump).objects
    expected, found = (
        json.loads(admin.output("schedviz", "run", file, "-o", "json"))["decisions"]
        for file in ("cluster.json", "ours.json")
    )
    assert found == expected
    assert {each["outcome"] for each in found} == {"scheduled", "unschedulable"}
    assert shop.SECRET in dump
    assert shop.SECRET not in ours


def test_it_runs_as_a_kubectl_plugin_and_without_django(admin, kubectl):
    done = admin.run(kubectl, "schedviz", "snapshot", PYTHONPROFILEIMPORTTIME="1")

    assert len(items(done.stdout, "Node")) == shop.NODES
    assert "kubernetes" in done.stderr
    assert "django" not in done.stderr


def test_help_does_not_import_the_client(user):
    assert "kubernetes" not in user.snapshot("--help", PYTHONPROFILEIMPORTTIME="1").stderr


def test_configurations_come_from_kube_system_and_from_what_a_scheduler_mounts(admin, temporary):
    temporary(
        thing("ConfigMap", "broken", {"namespace": "kube-system"}, data={"a": "kind: KubeSchedulerConfiguration\n["})
    )

    done = admin.snapshot()

    assert list(items(done.stdout, "ConfigMap")) == ["packer", "scheduler"]
    assert "configuration in ConfigMap batch/packer, kube-system/scheduler." in done.stderr
    assert "cannot be read: ConfigMap kube-system/broken" in done.stderr


def test_a_kind_that_the_server_lacks_is_a_warning(admin, api_proxy):
    def ask_for_a_missing_version(request):
        request.path = request.path.replace("/policy/v1/", "/policy/v0/")

    api_proxy.meddle = ask_for_a_missing_version

    assert "has no v1 poddisruptionbudgets" in admin.snapshot().stderr


def test_a_busy_server_is_asked_again(admin, api_proxy):
    api_proxy.meddle = lambda request: (429, {}, "") if len(api_proxy.requests) == 1 else None

    assert len(items(admin.snapshot().stdout, "Node")) == shop.NODES
    assert [each.status for each in api_proxy.lists("nodes")] == [429, 200]


def test_an_expired_page_token_restarts_the_kind(admin, api_proxy, plane, temporary):
    def change_between_two_pages(request):
        if len(api_proxy.requests) == 1:
            request.query["limit"] = "5"
        elif len(api_proxy.requests) == 2:
            plane.remove(node("doomed"))
            plane.forget_the_past()

    temporary(node("doomed"))
    api_proxy.meddle = change_between_two_pages
    nodes = items(admin.snapshot().stdout, "Node")

    assert [each.status for each in api_proxy.lists("nodes")] == [200, 410, 200]
    assert "doomed" not in nodes
    assert len(nodes) == shop.NODES


def test_a_list_that_always_expires_is_given_up(admin, api_proxy):
    api_proxy.meddle = lambda request: (410, {}, "") if request.path.endswith("/pods") else None

    assert "let the list of pods expire 4 times" in admin.refusal()
    assert len(api_proxy.lists("nodes")) == 1
