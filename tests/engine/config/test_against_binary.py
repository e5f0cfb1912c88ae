"""We start on what kube-scheduler starts on, and refuse what it refuses."""

import re

import pytest

from schedviz.cluster.messages import InputError
from schedviz.engine.config import read_config
from tests.builders import Ran, node, pod
from tests.engine.config.verdicts import ACCEPTED, FORGIVEN, REFUSED

HEADER = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n"


@pytest.mark.parametrize("body", ACCEPTED)
def test_we_run_what_it_accepts(body):
    config = read_config(HEADER + body, "config")

    ran = Ran([node("a"), node("b"), pod("web")], config, profile=next(iter(config.profiles)))

    assert ran["web"].outcome in ("scheduled", "unschedulable")


@pytest.mark.parametrize(("body", "message"), REFUSED.items())
def test_we_refuse_what_it_refuses_and_say_where(body, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_config(HEADER + body, "config")


@pytest.mark.parametrize(("body", "code"), FORGIVEN.items())
def test_we_warn_of_what_another_build_would_accept(body, code):
    assert [each.code for each in read_config(HEADER + body, "config").warnings] == [code]


@pytest.mark.parametrize("body", [*ACCEPTED, *REFUSED, *FORGIVEN])
def test_the_table_is_the_real_schedulers(body, complaint_of_scheduler):
    complaint = complaint_of_scheduler(HEADER + body)

    assert (complaint is None) == (body in ACCEPTED), complaint
