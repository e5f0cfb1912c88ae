import json

from schedviz.cluster.live.api import Api
from schedviz.cluster.live.cache import Cache
from schedviz.cluster.live.credentials import find_credentials
from schedviz.cluster.live.watch import is_same
from tests.builders import node, pod
from tests.live import shop
from tests.live.user import items


def stored(server, link):
    snapshot = server.json("GET", f"runs/{link.rpartition('/')[2]}/")["snapshot"]
    server.ended(f"snapshots/{snapshot}/")
    return server.request("GET", f"snapshots/{snapshot}/download/").text


def until_stored(watch, server, kind, name, present=True):
    """The latest upload, once it has (or lacks) the object."""

    def latest_if_so():
        text = stored(server, watch.links()[-1])
        return (name in items(text, kind)) == present and text

    return watch.until(latest_if_so, f"an upload about {name}")


def test_changes_are_uploaded_without_listing_again(admin, api_proxy, server, server_proxy, plane, temporary):
    late = pod("late", meta={"annotations": {"token": shop.SECRET}})
    with admin.watching(server_proxy.url) as watch:
        temporary(late, shop.scheduler_pod("batch", "second", "unmounted"))
        until_stored(watch, server, "ConfigMap", "unmounted")
        plane.call("PATCH", "/api/v1/namespaces/default/pods/late", {"metadata": {"labels": {"a": "b"}}})
        plane.remove(shop.scheduler_pod("batch", "second", "unmounted"))
        latest = until_stored(watch, server, "Pod", "second", present=False)

    assert len(api_proxy.lists("pods")) == 2
    assert items(latest, "Pod")["late"]["metadata"]["labels"] == {"a": "b"}
    assert latest == admin.snapshot().stdout.strip()
    assert shop.SECRET not in latest


def test_a_heartbeat_is_no_change(admin, plane, temporary):
    def after(time, status):
        condition = {"type": "Ready", "status": status, "lastHeartbeatTime": time}
        plane.call("PATCH", "/api/v1/nodes/beating/status", {"status": {"conditions": [condition]}})
        cache.relist(cache.collections()[0])
        return cache.snapshot()

    temporary(node("beating"))
    cache = Cache(Api(find_credentials(plane.kubeconfig, None)))
    first, second = after("2030-01-01T00:00:00Z", "True"), after("2030-01-01T00:00:10Z", "True")

    assert first.to_json() != second.to_json()
    assert is_same(first, second)
    assert not is_same(second, after("2030-01-01T00:00:20Z", "False"))


def test_a_failed_upload_is_tried_again(admin, server, server_proxy, temporary):
    with admin.watching(server_proxy.url) as watch:
        server_proxy.meddle = lambda request: (503, {}, "")
        temporary(node("late"))
        watch.until(lambda: [each.status for each in server_proxy.requests].count(503) >= 2, "two failures")
        server_proxy.meddle = lambda request: None
        until_stored(watch, server, "Node", "late")

    assert watch.log().count("The upload failed") == 1
    assert len(watch.links()) == 2


def test_what_happened_during_a_break_is_caught_up_on(admin, api_proxy, server, server_proxy, plane, temporary):
    temporary(node("doomed"))
    with admin.watching(server_proxy.url) as watch:
        watch.until(lambda: all(any(w.status for w in api_proxy.watches(p)) for p in ("/pods", "/nodes")), "watches")
        api_proxy.meddle = lambda request: (400, {}, "") if request.path.endswith("/nodes") else None
        api_proxy.cut()
        watch.until(lambda: "Uploads wait" in watch.log(), "the warning")
        plane.remove(node("doomed"))
        temporary(pod("late"))
        api_proxy.meddle = lambda request: None
        until_stored(watch, server, "Node", "doomed", present=False)
        until_stored(watch, server, "Pod", "late")

    assert len(api_proxy.lists("pods")) == 2


def test_an_expired_version_lists_again(admin, api_proxy, server, server_proxy, plane, temporary):
    def change_before_the_first_watch(request):
        if request.path.endswith("/nodes") and len(api_proxy.watches("/nodes")) == len(api_proxy.lists("nodes")) == 1:
            plane.remove(node("doomed"))
            temporary(node("late"))
            plane.forget_the_past()

    temporary(node("doomed"))
    api_proxy.meddle = change_before_the_first_watch
    with admin.watching(server_proxy.url) as watch:
        latest = until_stored(watch, server, "Node", "late")

    assert len(api_proxy.lists("nodes")) == 2
    assert "doomed" not in items(latest, "Node")


def test_nothing_is_uploaded_while_nothing_that_we_keep_changes(admin, api_proxy, server_proxy, plane):
    with admin.watching(server_proxy.url) as watch:
        plane.call("PATCH", "/api/v1/nodes/node-1/status", {"status": {"nodeInfo": {"bootID": "rebooted"}}})
        watch.until(lambda: any(each.status for each in api_proxy.watches("/limitranges")), "the watches")
        # A kind that turns forbidden is warned of at the end of a round, which shows that one has passed.
        api_proxy.meddle = lambda request: (403, {}, "") if request.path.endswith("/limitranges") else None
        api_proxy.cut()
        watch.until(lambda: "may not list limitranges" in watch.log(), "a round")

    assert len(watch.links()) == 1


def test_a_bookmark_is_where_the_next_watch_starts(admin, api_proxy, server_proxy, plane):
    def answer_with_a_bookmark(request):
        if request.path.endswith("/nodes") and len(api_proxy.watches("/nodes")) == 1:
            subject = {"kind": "Node", "apiVersion": "v1", "metadata": {"resourceVersion": "987654"}}
            return 200, {}, json.dumps({"type": "BOOKMARK", "object": subject}) + "\n"
        return None

    api_proxy.meddle = answer_with_a_bookmark
    with admin.watching(server_proxy.url) as watch:
        first, second = watch.until(lambda: api_proxy.watches("/nodes")[1:] and api_proxy.watches("/nodes")[:2], "it")

    assert first.query["allowWatchBookmarks"] == "true"
    assert second.query["resourceVersion"] == "987654"
    assert len(watch.links()) == 1
