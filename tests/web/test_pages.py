def test_health_needs_no_sign_in(client):
    assert client.get("/healthz").status_code == 200


def test_any_other_path_gets_the_dashboard(client, settings, tmp_path):
    (tmp_path / "index.html").write_text("<title>schedviz</title>")
    settings.STATIC_ROOT = tmp_path
    reply = client.get("/runs/42/pods/shop/web")
    assert reply.text == "<title>schedviz</title>"
    assert "default-src 'self'" in reply.headers["Content-Security-Policy"]


def test_a_missing_dashboard_says_how_to_build_it(client, settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    assert "make dashboard" in client.get("/").text


def test_an_unknown_api_route_gets_json(client):
    reply = client.get("/api/v1/nothing/")
    assert (reply.status_code, *reply.json()) == (404, "detail")
