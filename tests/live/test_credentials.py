import json
import os

import pytest
from kubernetes.config import incluster_config

from schedviz.cluster.live.api import Api
from schedviz.cluster.live.credentials import find_credentials
from schedviz.cluster.live.listing import Collection, list_all
from schedviz.cluster.messages import InputError
from tests.live import shop
from tests.support.programs import free_port

TOKEN = "token-that-must-not-be-shown"


@pytest.fixture
def nowhere():
    return {"server": f"https://127.0.0.1:{free_port()}"}


def test_no_kubeconfig(user):
    assert "There is no kubeconfig at ~/.kube/config" in user.refusal()


def test_an_unknown_context_names_the_known(user, nowhere):
    user.kubeconfig(nowhere, {"token": TOKEN})

    assert "no context 'prod'. Give --context one of test." in user.refusal("--context", "prod")


def test_an_unreachable_server(user, nowhere):
    file = user.kubeconfig(nowhere, {"token": TOKEN}, path="elsewhere")

    assert "(test): Connection refused." in user.refusal("--kubeconfig", file)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"users:\n- user:\n    token: '{TOKEN}\n", "line 4: this is not valid YAML"),
        (f"{TOKEN}\n", "not a usable kubeconfig"),
        ("", "not a usable kubeconfig"),
        ("kind: Config\n", "there is no current context"),
        (
            "current-context: a\ncontexts: [{name: a, context: {cluster: a, user: a}}]\n"
            f"users: [{{name: a, token: {TOKEN}}}]\n",
            "not a usable kubeconfig",
        ),
        (
            "current-context: a\ncontexts: [{name: a, context: {cluster: a}}]\nclusters: [{name: a, cluster: {}}]\n",
            "needs a `server: https://...`",
        ),
    ],
)
def test_a_broken_kubeconfig_is_not_quoted(tmp_path, text, expected):
    (tmp_path / "config").write_text(text)

    with pytest.raises(InputError) as refusal:
        find_credentials(tmp_path / "config", None).load()

    assert expected in str(refusal.value)
    assert TOKEN not in str(refusal.value)


@pytest.mark.parametrize(
    ("credentials", "expected"),
    [
        ({"token": TOKEN}, "does not accept the credentials"),
        ({"token": f"{TOKEN}\nmore"}, "characters that no token has"),
        ({"tokenFile": "gone"}, "gone: No such file"),
        ({"client-certificate": "gone.crt"}, "File does not exist"),
        ({"client-certificate-data": "AAAA", "client-key-data": "AAAA"}, "Cannot reach"),
        ({"exec": {"apiVersion": "client.authentication.k8s.io/v1", "command": "./gone"}}, "./gone"),
        ({}, 'User "system:anonymous" cannot list resource "nodes"'),
    ],
)
def test_bad_credentials(user, plane, credentials, expected):
    user.kubeconfig(plane.address, credentials)

    message = user.refusal()

    assert expected in message
    assert TOKEN not in message


def test_a_certificate_that_is_not_trusted(user, plane):
    user.kubeconfig({"server": plane.address["server"]}, {"token": plane.token})

    assert "its certificate is not trusted" in user.refusal()


@pytest.mark.parametrize(("status", "expected"), [(200, "Is it an API server?"), (302, "answered 302 Found")])
def test_another_kind_of_server_is_neither_quoted_nor_followed(admin, api_proxy, plane, status, expected):
    api_proxy.meddle = lambda request: (status, {"Location": f"{api_proxy.url}/login"}, str(request.headers))

    message = admin.refusal()

    assert expected in message
    assert plane.token not in message
    assert len(api_proxy.requests) == 1


def test_of_several_files_the_first_names_the_context_as_for_kubectl(user, plane, nowhere, kubectl):
    first = user.kubeconfig(plane.address, {"token": plane.token}, "first", context="one")
    second = user.kubeconfig(nowhere, {"token": TOKEN}, "second", context="two")
    user.environment["KUBECONFIG"] = f"{first}{os.pathsep}{second}"

    assert user.output(kubectl, "config", "current-context") == "one\n"
    assert "(one)." in user.snapshot().stderr
    assert "(two): Connection refused" in user.refusal("--context", "two")


def test_a_credential_plugin(user, plane):
    version = "client.authentication.k8s.io/v1"
    reply = json.dumps({"apiVersion": version, "kind": "ExecCredential", "status": {"token": plane.token}})
    user.kubeconfig(plane.address, {"exec": {"apiVersion": version, "command": "echo", "args": [reply]}})

    assert f"Read {shop.NODES} nodes" in user.snapshot().stderr


def test_a_token_file_is_read_again_when_its_token_is_refused(user, plane):
    token_file = user.home / "token"
    token_file.write_text(TOKEN)
    api = Api(find_credentials(user.kubeconfig(plane.address, {"tokenFile": str(token_file)}), None))
    token_file.write_text(f"{plane.token}\n")

    assert len(list_all(api, Collection("Node")).objects) == shop.NODES


def test_in_a_pod_the_service_account_is_used(tmp_path, plane, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "none"))
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", str(plane.port))
    monkeypatch.setattr(incluster_config, "SERVICE_TOKEN_FILENAME", str(tmp_path / "token"))
    monkeypatch.setattr(incluster_config, "SERVICE_CERT_FILENAME", plane.address["certificate-authority"])
    with pytest.raises(InputError, match="no usable service account"):
        Api(find_credentials(None, None))
    (tmp_path / "token").write_text(plane.token)

    assert len(list_all(Api(find_credentials(None, None)), Collection("Node")).objects) == shop.NODES
