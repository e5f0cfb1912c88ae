"""Find the cluster and its credentials where kubectl would."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import yaml
from kubernetes.client import Configuration
from kubernetes.config import ConfigException, load_incluster_config, load_kube_config
from kubernetes.config.kube_config import KubeConfigMerger

from schedviz.cluster.messages import InputError, some_of


class Credentials(NamedTuple):
    files: str = ""
    """Kubeconfig files, joined as in KUBECONFIG. Empty for the service account of the pod that we run in."""
    context: str = "in-cluster"

    def load(self) -> Configuration:
        """Raises InputError. Each call reads the files, and runs a credential plugin, afresh."""
        configuration = Configuration(host="")
        if not self.files:
            try:
                load_incluster_config(configuration)
            except (ConfigException, OSError) as error:
                raise InputError(f"There is no kubeconfig, and no usable service account. {error}") from None
            return configuration
        with _errors_without_contents(self.files):
            load_kube_config(self.files, self.context, configuration)
        if not configuration.host.startswith(("https://", "http://")):
            raise InputError(f"{self.files}: the cluster of context {self.context!r} needs a `server: https://...`")
        return configuration


def find_credentials(kubeconfig: Path | None, context: str | None) -> Credentials:
    """Raises InputError. The context is fixed here, so a later `kubectl config use-context` does not move us."""
    files = str(kubeconfig or os.environ.get("KUBECONFIG") or Path("~/.kube/config"))
    with _errors_without_contents(files):
        documents = list(KubeConfigMerger(files).config_files.values())
        known = [str(each["name"]) for document in documents for each in document.get("contexts") or ()]
        # Of several files, kubectl obeys the first that names a context; the client library would obey the last.
        chosen = context or next(filter(None, (document.get("current-context") for document in documents)), None)
    if not documents:
        if os.environ.get("KUBERNETES_SERVICE_HOST") and not (kubeconfig or context):
            return Credentials()
        raise InputError(f"There is no kubeconfig at {files}. Name one with --kubeconfig or KUBECONFIG.")
    if chosen not in known:
        fault = f"there is no context {chosen!r}" if chosen else "there is no current context"
        raise InputError(f"{files}: {fault}. " + (f"Give --context one of {some_of(known)}." if known else "Add one."))
    return Credentials(files, chosen)


@contextmanager
def _errors_without_contents(files: str) -> Iterator[None]:
    """The library's messages quote whole entries of a kubeconfig, tokens included, so few are passed on."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{error.filename or files}: {error.strerror or 'cannot sign in'}") from None
    except yaml.MarkedYAMLError as error:
        place = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{files}{place}: this is not valid YAML") from None
    except Exception as error:  # It checks no types, so a misshapen file can raise anything.
        if str(error).startswith("File does not exist: "):
            raise InputError(f"{files}: {error}") from None
        raise InputError(f"{files}: this is not a usable kubeconfig; `kubectl config view` may show why") from None
