"""Shell lines."""

import json
import shlex
from typing import Literal

PatchType = Literal["json", "merge", "strategic"]


def kubectl(verb: str, kind: str, namespace: str, name: str, *arguments: str) -> str:
    """A name follows its kind and a namespace its flag, within one word, so neither can be read as a flag."""
    scope = [f"--namespace={namespace}"] if namespace else []
    return shlex.join(["kubectl", verb, f"{kind.lower()}/{name}", *scope, *arguments])


def patching(patch_type: PatchType, patch: object) -> tuple[str, ...]:
    return f"--type={patch_type}", "-p", json.dumps(patch, separators=(",", ":"))


def recreating(kind: str, namespace: str, name: str, *patches: tuple[str, ...]) -> str:
    """The cluster's own copy is patched, so nothing that we dropped is lost. If a patch fails, nothing is deleted."""
    local = (shlex.join(["kubectl", "patch", "--local", "-f", "-", "-o", "json", *each]) for each in patches)
    return " | ".join([kubectl("get", kind, namespace, name, "-o", "json"), *local, "kubectl replace --force -f -"])
