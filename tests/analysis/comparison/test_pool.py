import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from schedviz.analysis.comparison.pool import processes_for, usable_cpus
from schedviz.analysis.comparison.replays import Subject
from schedviz.analysis.results import RunOptions
from tests.analysis.comparison.pairs import SHOP
from tests.builders import config, read

SCRIPT = """
import multiprocessing, sys
from schedviz.analysis.comparison.pool import ReplayPool
from schedviz.analysis.comparison.replays import measure
from tests.analysis.comparison.pairs import *

multiprocessing.set_start_method(sys.argv[1])
subject = Subject(read(SHOP), RunOptions("replay"), parse_scenario([{"addNodes": {"like": "n0", "count": 1}}]))
packing = config(profiles=[PACKING])
jobs = [(packing, seed) for seed in range(int(sys.argv[2]))]
with ReplayPool(subject, 2) as pool:
    for job, found in zip(jobs, pool.measure(jobs)):
        print(found == measure(subject, *job), flush=True)
"""


def started(method, jobs):
    command = [sys.executable, "-c", SCRIPT, method, str(jobs)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=Path(__file__).parents[3], text=True, start_new_session=True, **pipes)


def test_workers_that_are_not_forked_give_the_same_answers():
    assert started("spawn", 3).communicate(timeout=120) == ("True\n" * 3, "")


@pytest.mark.parametrize(("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)])
def test_no_worker_outlives_its_parent(send, number):
    parent = started("fork", 1000)
    assert parent.stdout.readline() == "True\n"

    send(parent.pid, number)
    # The workers hold the pipes too, so these close only when the last of them has gone.
    printed, errors = parent.communicate(timeout=120)

    assert printed.count("True") < 999
    assert errors.count("KeyboardInterrupt") <= 1


def test_a_small_job_starts_no_process():
    subject = Subject(read(SHOP), RunOptions("replay"))

    assert processes_for(subject, config(), 10, most=8) == 1
    assert processes_for(subject, config(), 100_000, most=8) == 8


def test_a_containers_quota_limits_the_cpus(tmp_path):
    unlimited = usable_cpus(tmp_path)
    (tmp_path / "cpu.max").write_text("max 100000\n")
    assert usable_cpus(tmp_path) == unlimited

    (tmp_path / "cpu.max").write_text("50000 100000\n")
    assert usable_cpus(tmp_path) == 1
