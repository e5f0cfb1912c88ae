"""`schedviz serve --demo`, as a newcomer meets it: by the links that it prints."""

import re
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.programs import wait_for

SHOP = "Demo cluster"
LOADING = "[role=progressbar], [aria-busy=true], .mantine-Loader-root"


@contextmanager
def serving_demo(program, folder, environment):
    """Gives the sign-in links of the admin, the author and the approver."""
    log = folder / "serve.log"
    environment = environment | {"SCHEDVIZ_DATA_DIR": str(folder / "data")}
    with log.open("w") as output:
        command = [program, "serve", "--demo", "--port", "0"]
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)

    def printed_links():
        assert process.poll() is None, log.read_text()
        found = re.findall(r"http://127\.0\.0\.1:\d+/sign-in\S+", log.read_text())
        return len(found) == 3 and dict(zip(("admin", "author", "approver"), found, strict=True))

    try:
        yield wait_for(printed_links, "the demo's links")
    finally:
        process.terminate()
        process.wait()


class Visit:
    """A page that a printed link has signed in."""

    def __init__(self, page, link):
        self.page, self.url = page, f"http://{urlsplit(link).netloc}"
        page.goto(link)
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()

    def read(self, route):
        reply = self.page.request.get(f"{self.url}/api/v1/{route}")
        assert reply.ok, reply.text()
        return reply.json()

    def ended(self, route):
        """The jobs in this list, once a worker is done with them all."""

        def all_if_ended():
            jobs = self.read(route)["results"]
            return all(each["status"] not in ("queued", "running") for each in jobs) and jobs

        return wait_for(all_if_ended, route)

    def open(self, address):
        self.page.goto(f"{self.url}{address}")
        self.settle()

    def settle(self):
        settle(self.page)


def settle(page):
    """On a slow machine the network falls idle while scripts start, so the page must show no sign of loading too."""
    expect(page.get_by_role("main")).to_be_visible()
    page.wait_for_load_state("networkidle")
    expect(page.locator(LOADING)).to_have_count(0)
