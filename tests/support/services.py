"""Throwaway PostgreSQL and Redis servers on loopback. Each context gives its server's URL."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager

import psycopg
import redis

from tests.support.programs import free_port, require, wait_for


@contextmanager
def _running(command, connect, refusal, **options):
    def answers():
        assert process.poll() is None, f"{command[0]} stopped"
        try:
            connect()
        except refusal:
            return False
        return True

    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            wait_for(answers, command[0])
            yield
        finally:
            process.send_signal(signal.SIGINT)


@contextmanager
def postgresql():
    initdb, postgres = (require(program, "apt-get install postgresql") for program in ("initdb", "postgres"))
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        setup = [initdb, "-D", "data", "-U", "schedviz", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(setup, check=True, stdout=subprocess.DEVNULL, **options)
        port = free_port()
        url = f"postgresql://schedviz@127.0.0.1:{port}/postgres"
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with _running(command, lambda: psycopg.connect(url).close(), psycopg.OperationalError, **options):
            yield url


@contextmanager
def redis_server():
    program = require("redis-server", "apt-get install redis-server")
    port = free_port()
    url = f"redis://127.0.0.1:{port}/0"
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with redis.from_url(url) as client, _running(command, client.ping, redis.ConnectionError):
        yield url
