from pathlib import Path

import pytest
from playwright.sync_api import expect

import schedviz
from tests.browser.dumps import SHOP, as_file
from tests.support.programs import chromium

# Only so that a broken test ends: uploads wait for a real worker.
expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    if not (Path(schedviz.__file__).parent / "web" / "dashboard" / "index.html").exists():
        pytest.skip("The dashboard is not built: cd frontend && npm ci && npm run build")
    return {
        **browser_type_launch_args,
        "executable_path": chromium(),
        "args": ["--disable-gpu", "--disable-quic"],
    }


@pytest.fixture(scope="package")
def _shared_server(tmp_path_factory, _migrated):
    with _migrated.copy_to(tmp_path_factory.mktemp("server")).server() as running:
        yield running
        running.process.kill()


@pytest.fixture(scope="module")
def server(_shared_server, _migrated):
    """As new for each file, without the seconds that a start takes."""
    _shared_server.installation.rewind_to(_migrated)
    return _shared_server


@pytest.fixture(scope="module")
def browser_context_args(browser_context_args, server):
    return {**browser_context_args, "base_url": server.url, "viewport": {"width": 1280, "height": 800}}


@pytest.fixture
def violations():
    """What the content security policy blocked. Any that is left at the end fails the test."""
    blocked = []
    yield blocked
    assert blocked == []


@pytest.fixture
def new_context(new_context, violations):
    """Playwright's own, from which every page comes, with an ear for violations."""

    def note(message):
        if "Content Security Policy" in message.text:
            violations.append(f"{message.text} {message.location}")

    def listening(**options):
        context = new_context(**options)
        context.on("console", note)
        return context

    return listening


@pytest.fixture
def refusals():
    """The HTTP statuses that a test provokes. Chromium logs each as a console error."""
    return []


@pytest.fixture
def watched(server, refusals):
    """Makes the test fail on a page's console error, dialog or request to another host."""
    faults, own = [], f"{server.url}/"

    def watch(page):
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
        page.on("request", lambda request: None if request.url.startswith(own) else faults.append(request.url))
        return page

    yield watch
    assert [fault for fault in faults if not any(f"status of {status}" in fault for status in refusals)] == []


@pytest.fixture
def visitor(page, watched):
    """A signed-out page."""
    return watched(page)


@pytest.fixture
def user(visitor, server):
    """A signed-in page, still blank."""
    expect(visitor.request.post("/api/v1/session/", data={"token": server.token})).to_be_ok()
    return visitor


@pytest.fixture
def _first_screen(user):
    user.goto("/")
    expect(user.get_by_role("button", name="Sign out")).to_be_visible()


@pytest.fixture(scope="module")
def run_of(server):
    """Runs a cluster through the API, and gives the address of the run's page."""

    def run(items):
        files = {"file": ("cluster.json", as_file("cluster.json", items)["buffer"])}
        upload = server.json("POST", "snapshots/", files=files, data={"run": "true"})
        snapshot = server.ended(f"snapshots/{upload['id']}/")
        assert snapshot["status"] == "succeeded", snapshot["error"]
        return f"/runs/{snapshot['latest_run']}"

    return run


@pytest.fixture(scope="module")
def shop_run(run_of):
    return run_of(SHOP)
