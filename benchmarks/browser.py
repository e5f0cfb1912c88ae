"""The dashboard on a real server, in Chromium with no GPU."""

from collections.abc import Iterator
from pathlib import Path
from shutil import which

from playwright.sync_api import sync_playwright

from tests.support.server import Installation

_NOTE_FIRST_PAINT = """{
  const context = CanvasRenderingContext2D.prototype, clear = context.clearRect;
  context.clearRect = function (...box) {
    const note = () => setTimeout(() => (window.paintedAt ??= performance.now()));
    if (this.canvas.role === "application") requestAnimationFrame(note);
    clear.apply(this, box);
  };
}"""


def heatmap_paint_seconds(snapshot: Path, visits: int) -> Iterator[float]:
    """From navigation to the map's first frame. On the first visit, the server has yet to load the cluster."""
    with Installation(snapshot.parent).server() as server, sync_playwright() as playwright:
        upload = server.json("POST", "snapshots/", files={"file": snapshot.read_bytes()}, data={"run": "true"})
        run = server.ended(f"snapshots/{upload['id']}/")["latest_run"]
        server.ended(f"runs/{run}/")
        page = playwright.chromium.launch(executable_path=which("chromium"), args=["--disable-gpu"]).new_page()
        page.goto(server.sign_in_link())
        page.get_by_role("button", name="Sign out").wait_for()
        page.add_init_script(_NOTE_FIRST_PAINT)
        for _ in range(visits):
            page.goto(f"{server.url}/runs/{run}/heatmap")
            yield page.wait_for_function("() => window.paintedAt").json_value() / 1000
