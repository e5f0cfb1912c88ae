"""The real kube-scheduler's speed, by its own timer of the scheduling algorithm, on all cores.

Loading is left out, and a tiny request rate holds binding back, so that the API server takes no time from it.
"""

import re
import ssl
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor

from benchmarks.workloads import Object
from tests.conformance.kinds import url_of
from tests.conformance.plane import Plane, free_port, until

_TIMER = re.compile(r"^scheduler_scheduling_algorithm_duration_seconds_(sum|count) (\S+)$", re.MULTILINE)
_LONGEST_SAMPLE_SECONDS = 60


def pods_per_second(objects: list[Object], percentages: tuple[int, ...]) -> list[float]:
    """For each value of percentageOfNodesToScore."""
    pending = sum(each["kind"] == "Pod" and "nodeName" not in each["spec"] for each in objects)
    with Plane() as plane, ThreadPoolExecutor(8) as pool:
        plane.load([each for each in objects if each["kind"] not in ("Node", "Pod")])
        bulk = [each for each in objects if each["kind"] in ("Node", "Pod")]
        list(pool.map(lambda each: plane.call("POST", url_of(each, named=False), each), bulk))
        return [_measure(plane, percentage, pending) for percentage in percentages]


def _measure(plane: Plane, percentage: int, pending: int) -> float:
    port = free_port()
    flags = (f"--secure-port={port}", "--bind-address=127.0.0.1", f"--cert-dir={plane.dir}")
    config = {"percentageOfNodesToScore": percentage}
    process = plane.scheduler(config, *flags, "--authorization-always-allow-paths=/metrics", qps=0.01, burst=20)

    def timer() -> dict[str, float]:
        trust = ssl.create_default_context(cafile=plane.dir / "kube-scheduler.crt")
        with urllib.request.urlopen(f"https://127.0.0.1:{port}/metrics", context=trust) as reply:
            return {name: float(value) for name, value in _TIMER.findall(reply.read().decode())}

    try:
        until(lambda: timer().get("count"), "kube-scheduler did not start", 120, 0.5)
        deadline = time.monotonic() + _LONGEST_SAMPLE_SECONDS
        while (reading := timer())["count"] < 0.98 * pending and time.monotonic() < deadline:
            time.sleep(1)
        return reading["count"] / reading["sum"]
    finally:
        process.kill()
        process.wait()
