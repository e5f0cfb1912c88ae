"""Someone at a shell whose home and environment are empty, so that no cluster but the test's own can be found."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.programs import wait_for

SCRIPTS = Path(sys.executable).parent


class User:
    def __init__(self, home):
        self.home = home
        self.environment = {"HOME": str(home), "PATH": f"{SCRIPTS}{os.pathsep}{os.defpath}"}

    def kubeconfig(self, cluster, credentials, path=".kube/config", context="test"):
        document = {
            "current-context": context,
            "clusters": [{"name": context, "cluster": cluster}],
            "users": [{"name": context, "user": credentials}],
            "contexts": [{"name": context, "context": {"cluster": context, "user": context}}],
        }
        file = self.home / path
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps(document))
        return file

    def run(self, *command, **variables):
        environment = self.environment | variables
        return subprocess.run(command, env=environment, cwd=self.home, capture_output=True, text=True)

    def output(self, *command, **variables):
        done = self.run(*command, **variables)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def snapshot(self, *arguments, **variables):
        done = self.run("schedviz", "snapshot", *arguments, **variables)
        assert done.returncode == 0, done.stderr
        return done

    def refusal(self, *arguments, **variables):
        done = self.run("schedviz", "snapshot", *arguments, **variables)
        assert (done.returncode, done.stdout) == (2, ""), done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr

    @contextmanager
    def watching(self, url):
        """`snapshot --watch 1`, from its first upload."""
        out, err = self.home / "links", self.home / "log"
        with out.open("w") as links, err.open("w") as log:
            command = ["schedviz", "snapshot", "--upload", url, "--watch", "1"]
            process = subprocess.Popen(command, env=self.environment, stdout=links, stderr=log)
        try:
            watch = Watch(process, out, err)
            watch.until(watch.links, "the first upload")
            yield watch
        finally:
            process.terminate()
            process.wait()
        assert process.returncode == 0, err.read_text()


class Watch:
    def __init__(self, process, out, err):
        self._process = process
        self.links = lambda: out.read_text().split()
        self.log = err.read_text

    def until(self, condition, what):
        def while_running():
            assert self._process.poll() is None, self.log()
            return condition()

        return wait_for(while_running, what)


def items(text, kind):
    """A List's objects of one kind, by name."""
    return {each["metadata"]["name"]: each for each in json.loads(text)["items"] if each["kind"] == kind}
