import json

import pytest
import yaml

from schedviz.cluster.messages import InputError
from schedviz.cluster.scheduler_configs import configs_in
from schedviz.engine.config import read_config
from tests.builders import CONFIG_HEADER, thing

SECRET = "c2VjcmV0LWtleQ=="


def for_scheduler(name, **fields):
    return CONFIG_HEADER | {"profiles": [{"schedulerName": name}]} | fields


def config_map(text, name="scheduler"):
    return thing("ConfigMap", name, {"namespace": "kube-system"}, data={"notes": "a: [", "config.yaml": text})


IN_MAP = config_map(yaml.dump(for_scheduler("packer")))


@pytest.mark.parametrize(
    "text",
    [
        yaml.dump(for_scheduler("packer")).encode("utf-16"),
        json.dumps(for_scheduler("packer"), indent="\t").encode("utf-8-sig"),
        "---\n# nothing\n---\n" + yaml.dump(for_scheduler("packer")).replace("\n", "\r\n"),
        yaml.dump(IN_MAP),
        json.dumps({"kind": "List", "items": [config_map(json.dumps(for_scheduler("packer")))]}),
        json.dumps({"kind": "ConfigMapList", "items": [{"data": IN_MAP["data"]}]}),
        yaml.dump_all([thing("ServiceAccount", "a"), thing("Policy", "kyverno", spec={}), IN_MAP]),
    ],
)
def test_a_configuration_is_found_wherever_it_is(text):
    read = read_config(text, "file")

    assert (list(read.profiles), read.warnings) == (["packer"], [])


def test_the_first_of_several_is_used_and_the_others_are_named():
    text = yaml.dump_all([for_scheduler("first"), IN_MAP, config_map("kind: KubeSchedulerConfiguration\n[")])

    read = read_config(text, "file")

    assert (list(read.profiles), [each.code for each in read.warnings]) == (["first"], ["several-configurations"])
    assert "packer in ConfigMap kube-system/scheduler; one that cannot be read" in read.warnings[0].message


@pytest.mark.parametrize("line", ["{{- if .Values.packing }}", "profiles: [{schedulerName: '{{ .Values.name }}'}]"])
@pytest.mark.parametrize("wrap", [str, lambda text: yaml.dump(config_map(text))])
def test_a_helm_template_is_refused_by_that_name(line, wrap):
    with pytest.raises(InputError, match="unrendered Helm template"):
        read_config(wrap(f"{yaml.dump(CONFIG_HEADER)}{line}\n"), "file")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (yaml.dump(thing("Pod", "a")), "holds no `kind: KubeSchedulerConfiguration`"),
        (json.dumps(CONFIG_HEADER)[:-1] + ', "profiles": [], "profiles": []}', "`profiles` is given twice"),
        (yaml.dump(config_map(yaml.dump(for_scheduler("")))), "file: ConfigMap kube-system/scheduler: profiles"),
    ],
)
def test_an_error_says_where(text, message):
    with pytest.raises(InputError, match=message):
        read_config(text, "file")


@pytest.mark.parametrize("tls", [{"keyData": f"{SECRET}!"}, {"keydata": SECRET}, {"insecure": SECRET}, SECRET])
def test_an_error_does_not_quote_a_key(tls):
    with pytest.raises(InputError, match="tlsConfig") as refusal:
        read_config(yaml.dump(for_scheduler("a", extenders=[{"tlsConfig": tls}])), "file")

    assert SECRET not in str(refusal.value)


def test_what_is_found_in_a_dump_has_no_keys_or_tokens():
    plugin = {"name": "Load", "args": {"metricProvider": {"token": SECRET}}}
    stated = CONFIG_HEADER | {
        "extenders": [{"tlsConfig": {"keyData": SECRET}}],
        "profiles": [{"pluginConfig": [plugin]}],
    }

    (found,) = configs_in(config_map(yaml.dump(stated)))

    assert SECRET not in json.dumps(found.document)
    assert list(read_config(json.dumps(found.document), "dump").profiles) == ["default-scheduler"]
