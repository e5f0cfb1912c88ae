import pytest

from tests.live import shop
from tests.live.metrics_server import metrics_server
from tests.live.user import items


def asked_for_metrics(proxy):
    return [each for each in proxy.requests if "metrics.k8s.io" in each.path]


def test_use_is_read_where_it_is_served(admin, api_proxy):
    api_proxy.meddle = metrics_server()

    text = admin.snapshot().stdout

    assert items(text, "NodeMetrics")["node-1"]["usage"] == {"cpu": "250000001n", "memory": "2048Ki"}
    assert items(text, "PodMetrics")["web"]["containers"][0]["name"] == "main"


@pytest.mark.parametrize("answer", [(403, {}, ""), (503, {"Retry-After": "5"}, ""), (200, {}, "<html>")])
def test_a_metrics_server_that_fails_is_asked_once_and_passed_over(admin, api_proxy, answer):
    api_proxy.meddle = lambda request: answer if "metrics.k8s.io" in request.path else None

    done = admin.snapshot()

    assert len(items(done.stdout, "Node")) == shop.NODES
    assert "Warning" not in done.stderr
    assert len(asked_for_metrics(api_proxy)) == 2


def test_changing_use_causes_no_upload(admin, api_proxy, server_proxy):
    api_proxy.meddle = metrics = metrics_server()
    with admin.watching(server_proxy.url) as watch:
        watch.until(lambda: any(each.status for each in api_proxy.watches("/limitranges")), "the watches")
        # The warning shows that a round has passed.
        api_proxy.meddle = lambda request: (403, {}, "") if request.path.endswith("/limitranges") else metrics(request)
        api_proxy.cut()
        watch.until(lambda: "may not list limitranges" in watch.log(), "a round")

    assert len(watch.links()) == 1
    assert len(asked_for_metrics(api_proxy)) == 2
