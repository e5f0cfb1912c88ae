"""Programs that some tests need. Without one a test skips, and in CI a skip is a failure."""

import contextlib
import itertools
import os
import random
import shutil
import socket
import time
from pathlib import Path

import pytest

_ROOT = Path(__file__).parents[2]


def require(program, install_hint):
    """The program's path, or a skip that says how to install it."""
    folders = [
        os.environ.get("KUBE_BIN") or _ROOT / ".kube" / "bin",
        os.environ["PATH"],
        *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True),  # Debian keeps these off the PATH.
    ]
    path = shutil.which(program, path=os.pathsep.join(map(str, folders)))
    if path is None:
        pytest.skip(f"{program} is not installed: {install_hint}")
    return Path(path).absolute()


def chromium():
    """Its headless shell if there is one, which has no windows to draw and takes a third less time."""
    return shutil.which("chromium-headless-shell") or require("chromium", "apt-get install chromium-headless-shell")


# Below those that the system deals out, one of which any connection could take before its server has started.
_PORTS = itertools.cycle(random.SystemRandom().sample(range(12_000, 30_000), 18_000))


def free_port():
    for port in itertools.islice(_PORTS, 100):
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("Found no free port on 127.0.0.1")


def wait_for(condition, what, pause=None):
    """The condition's first true value. The limit is only there so that a broken test ends."""
    began = time.monotonic()
    while not (value := condition()):
        if (waited := time.monotonic() - began) > 120:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(pause or min(0.05 + waited / 8, 0.5))  # Asking often would slow what is waited for.
    return value
