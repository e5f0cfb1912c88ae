import json
import subprocess
import sys

import pytest
import yaml
from click.testing import CliRunner

from schedviz.cli import main
from tests.builders import CONFIG_HEADER, pod

OLD = CONFIG_HEADER | {"apiVersion": "kubescheduler.config.k8s.io/v1beta3"}


def lint(*arguments, stdin=None):
    return CliRunner().invoke(main, ["lint", *arguments], input=stdin, catch_exceptions=False)


@pytest.fixture
def old_config(tmp_path):
    (path := tmp_path / "old.yaml").write_text(yaml.safe_dump(OLD))
    return str(path)


def test_only_an_error_fails_the_check(old_config):
    failed, passed = lint("--config", old_config), lint("--config", old_config, "--kubernetes-version", "1.27")

    assert (failed.exit_code, passed.exit_code) == (1, 0)
    assert "error api-version-removed" in failed.stdout
    assert "0 errors, 1 warning, 0 info." in passed.stdout


def test_manifests_need_no_nodes():
    result = lint("-", "-o", "json", stdin=yaml.safe_dump(pod("web", memory="256m")))

    (finding,) = json.loads(result.stdout)["findings"]
    assert (result.exit_code, finding["code"], finding["severity"]) == (1, "millibytes", "error")
    assert "the upstream default configuration" in result.stderr


def test_a_configuration_among_the_inputs_is_checked(old_config):
    result = lint(old_config)

    assert result.exit_code == 1
    assert "the configuration found in the dump" in result.stderr


def test_a_name_cannot_drive_the_terminal():
    assert "\x1b" not in lint("-", stdin=json.dumps(pod("a\x1b[2Jb", None))).stdout


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"kind: Pod", "holds no `kind: KubeSchedulerConfiguration`"), (b"a: \xff\xff\xff", "not UTF-8")],
)
def test_a_bad_configuration_is_bad_input(tmp_path, content, cause):
    (path := tmp_path / "bad.yaml").write_bytes(content)

    result = lint("--config", str(path))

    assert (result.exit_code, result.stdout) == (2, "")
    assert "bad.yaml: " in result.stderr
    assert cause in result.stderr


def test_it_needs_something_to_check():
    assert lint().exit_code == lint("-", stdin="").exit_code == 2
    assert lint("-", stdin="kind: Ingress\nmetadata: {name: web}").exit_code == 0


def test_it_does_not_import_django(old_config):
    command = [sys.executable, "-X", "importtime", "-c", "from schedviz.cli import main; main()", "lint", old_config]

    done = subprocess.run(command, capture_output=True, text=True)

    assert "api-version-removed" in done.stdout
    assert "django" not in done.stderr
