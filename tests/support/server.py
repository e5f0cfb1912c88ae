"""schedviz as its users run it: real processes on a data folder of their own."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path

import requests

from tests.support.programs import wait_for

_SCHEDVIZ = Path(sys.executable).with_name("schedviz")


class Installation:
    """A data folder and the settings that go with it."""

    def __init__(self, folder, **settings):
        self.folder = folder
        self.data_dir = folder / "data"
        self.environment = {**os.environ, "SCHEDVIZ_DATA_DIR": str(self.data_dir), **settings}
        self.admin_token = None
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)  # pytest sets it, and users do not.

    def add_admin(self):
        self.admin_token = self.admin_token or self.last_line("user", "add", "admin", "--role", "admin")
        return self.admin_token

    def copy_to(self, folder):
        other = Installation(folder)
        shutil.copytree(self.data_dir, other.data_dir)
        other.admin_token = self.admin_token
        return other

    def rewind_to(self, earlier):
        """Takes its database, even under a running server."""
        source, target = (sqlite3.connect(each.data_dir / "schedviz.sqlite3", timeout=30) for each in (earlier, self))
        with closing(source), closing(target):
            source.backup(target)

    def run(self, *arguments):
        return subprocess.run([_SCHEDVIZ, *arguments], env=self.environment, capture_output=True, text=True)

    def last_line(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[-1]

    def output(self, command):
        return (self.folder / f"{command}.log").read_text()

    @contextmanager
    def start(self, command, *arguments):
        with (self.folder / f"{command}.log").open("w") as log:
            process = subprocess.Popen([_SCHEDVIZ, command, *arguments], env=self.environment, stdout=log, stderr=log)
        try:
            yield process
        finally:
            process.terminate()
            process.wait()

    @contextmanager
    def server(self, command="serve", *arguments):
        """`serve` or `web` on a free port."""
        with self.start(command, "--port", "0", *arguments) as process:

            def printed_address():
                assert process.poll() is None, self.output(command)
                return re.search(r"(http://127\.0\.0\.1:\d+)(/\S+)?", self.output(command))

            printed = wait_for(printed_address, f"schedviz {command} to start")
            yield Server(self, process, url=printed[1], printed_link=printed[0])


class Server:
    def __init__(self, installation, process, url, printed_link):
        self.installation = installation
        self.process = process
        self.url = url
        self.printed_link = printed_link

    @cached_property
    def token(self):
        return self.installation.add_admin()

    def sign_in_link(self):
        return self.installation.last_line("user", "link", "admin", "--url", self.url)

    def request(self, method, route, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        return requests.request(method, f"{self.url}/api/v1/{route}", headers=headers, **options)

    def json(self, method, route, **options):
        reply = self.request(method, route, **options)
        assert reply.ok, reply.text
        return reply.json()

    def ended(self, route, **pacing):
        """The snapshot or run at this route, once a worker is done with it."""

        def job_if_ended():
            job = self.json("GET", route)
            return job["status"] not in ("queued", "running") and job

        return wait_for(job_if_ended, route, **pacing)
