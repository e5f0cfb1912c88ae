import os
import socket
import subprocess

import pytest

from tests.support.programs import require


@pytest.fixture
def complaint_of_scheduler(tmp_path):
    """Why the real kube-scheduler will not start on a configuration, or None if it will."""
    program, path = require("kube-scheduler", "make .kube"), tmp_path / "config"

    def ask(text):
        path.write_text(text)
        # It builds every profile, writes the configuration and exits, all before it would call the API server.
        with socket.socket() as nobody:
            nobody.bind(("127.0.0.1", 0))
            flags = [f"--master=http://127.0.0.1:{nobody.getsockname()[1]}", f"--write-config-to={os.devnull}"]
            done = subprocess.run(
                [program, f"--config={path}", "--secure-port=0", *flags], capture_output=True, text=True, timeout=60
            )
        return done.stderr if done.returncode else None

    return ask
