"""Read a scheduler's configuration file."""

import msgspec

from schedviz.cluster.documents import as_utf8, errors_naming, plain_documents
from schedviz.cluster.messages import InputError
from schedviz.engine.config.profiles import SchedulerConfig, resolve
from schedviz.engine.config.schema import API_VERSION, KIND, ConfigFile


def read_config(text: str | bytes, name: str) -> SchedulerConfig:
    """Raises InputError, naming `name`, for what the real scheduler would refuse to start on."""
    with errors_naming(name):
        documents = plain_documents(as_utf8(text.encode() if isinstance(text, str) else text))
        found = next((each for each in documents if isinstance(each, dict) and each.get("kind") == KIND), None)
        if found is None:
            raise InputError(f"this holds no {KIND}")
        if found.get("apiVersion") != API_VERSION:
            raise InputError(f"`apiVersion` must be {API_VERSION}")
        return resolve(msgspec.convert(found, ConfigFile))
