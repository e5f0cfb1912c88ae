import json
import subprocess
import sys
from unittest.mock import Mock

import pytest
import yaml
from click.testing import CliRunner

from schedviz.cli import main
from schedviz.engine.config import default_config, read_config
from schedviz.engine.scheduler import Scheduler
from tests.analysis.tuning.searching import SPREAD_OUT
from tests.builders import CONFIG_HEADER

PACK = ("--minimize", "nodes_used", "--require", "unschedulable<=base")
EARLIER = "what was there before\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dump.json").write_text(json.dumps({"kind": "List", "items": SPREAD_OUT}))
    return tmp_path


@pytest.fixture
def out(folder):
    return folder / "out.yaml"


def tune(*arguments, write="out.yaml", budget=16):
    return CliRunner().invoke(main, ["tune", "dump.json", "--budget", budget, "--write", write, *arguments])


def test_its_json_is_that_of_comparing_the_file_it_wrote():
    found = json.loads(tune(*PACK, "-o", "json", budget=30).stdout)

    search = found.pop("search")
    compared = CliRunner().invoke(main, ["compare", "dump.json", "--proposed", "out.yaml", *PACK[2:], "-o", "json"])
    assert found == json.loads(compared.stdout)
    assert found["metrics"]["nodes_used"]["proposed"] == 1
    assert (search["finding"], search["written"]) == ("improved", True)
    assert search["trials"][search["winner"]]["changes"] == search["changes"]


@pytest.mark.parametrize("output", ["table", "markdown"])
def test_the_report_has_the_changes_and_the_trade_off(output):
    result = tune(*PACK, "--against", "colocated", "-o", output)

    lines = [" ".join(each.replace("|", " ").replace("`", "").split()) for each in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert any(each.startswith("The winner takes nodes_used from 6 to 1.") for each in lines)
    assert "NodeResourcesFit: strategy LeastAllocated MostAllocated" in lines
    assert "Trial nodes_used colocated Changes" in lines
    assert any(each.startswith("base 6 ") for each in lines)


def test_with_no_gain_it_writes_the_base_and_succeeds(out):
    out.write_text(EARLIER)
    out.chmod(0o600)

    result = tune("--maximize", "nodes_used")

    assert (result.exit_code, out.stat().st_mode & 0o777) == (0, 0o600)
    assert "Nothing that was tried beats the base" in result.stdout
    assert read_config(out.read_text(), "").profiles == default_config().profiles


def test_a_base_that_is_tuned_in_place_keeps_its_comments_if_nothing_beats_it(out):
    out.write_text(text := "# Ours.\n" + "".join(f"{key}: {value}\n" for key, value in CONFIG_HEADER.items()))

    assert tune("--minimize", "unschedulable", "--config", "out.yaml").exit_code == 0
    assert out.read_text() == text


@pytest.mark.parametrize("exists", [True, False])
def test_an_unmet_requirement_fails_and_replaces_nothing(out, exists):
    if exists:
        out.write_text(EARLIER)

    result = tune("--minimize", "nodes_used", "--require", "nodes_used<1", "-o", "json")

    found = json.loads(result.stdout)
    assert (result.exit_code, found["requirements"][0]["met"]) == (1, False)
    assert (out.read_text() == EARLIER, found["search"]["written"]) == (exists, not exists)


@pytest.mark.parametrize(
    "documents",
    [
        [{"kind": "ConfigMap", "data": {"config.yaml": json.dumps(CONFIG_HEADER)}}],
        [CONFIG_HEADER, {"kind": "ServiceAccount"}],
    ],
    ids=["wrapped", "bundled"],
)
def test_a_base_that_holds_more_than_the_configuration_is_not_tuned_in_place(out, documents):
    out.write_text(text := yaml.safe_dump_all(documents))

    result = tune(*PACK, "--base", "out.yaml")

    assert (result.exit_code, out.read_text()) == (2, text)
    assert "lose what it holds beside the configuration" in result.stderr


def test_an_interrupt_is_no_failed_requirement_and_loses_nothing(out, monkeypatch):
    monkeypatch.setattr(Scheduler, "run", Mock(side_effect=KeyboardInterrupt))
    out.write_text(EARLIER)

    assert (tune(*PACK).exit_code, out.read_text()) == (130, EARLIER)


def test_a_link_stays_a_link(folder, out):
    out.symlink_to("real.yaml")

    tune(*PACK)

    assert out.is_symlink()
    assert "MostAllocated" in (folder / "real.yaml").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "either --minimize METRIC or --maximize METRIC"),
        ((*PACK, "--maximize", "cost"), "either --minimize METRIC or --maximize METRIC"),
        (("--minimize", "node_used"), "did you mean nodes_used?"),
        (("--minimize", "cost"), "every node has a price"),
        ((*PACK, "--against", "cost"), "every node has a price"),
        ((*PACK, "--budget", "3"), "The budget must be from 10"),
        ((*PACK, "--profile", "other"), "no profile 'other'"),
        ((*PACK, "--write", "missing/out.yaml"), "missing/out.yaml cannot be written: No such file or directory"),
        ((*PACK, "--write", "dump.json"), "would replace dump.json, which is an input"),
        ((*PACK, "--against", "nodes_used"), "other than the goal's"),
        ((*PACK, "--write", ""), "--write needs a file's name"),
        ((*PACK, "--write", "-"), "--write needs a file"),
    ],
)
def test_bad_input_is_refused_and_loses_nothing(folder, out, arguments, message):
    out.write_text(EARLIER)

    result = tune(*arguments)

    assert (result.exit_code, out.read_text()) == (2, EARLIER)
    assert message in result.stderr
    assert sorted(each.name for each in folder.iterdir()) == ["dump.json", "out.yaml"]


def test_it_needs_no_django_and_optuna_stays_quiet():
    program = (
        "import sys; from schedviz.cli import main; main(standalone_mode=False); assert 'django' not in sys.modules"
    )
    arguments = ["tune", "dump.json", "--maximize", "nodes_used", "--budget", "30", "--write", "out.yaml"]

    done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, check=True)

    assert [each.split()[:2] for each in done.stderr.splitlines()] == [["The", "base"], ["Wrote", "the"]]
