"""What kubectl and Helm print besides objects: text to pass over, and text that cannot be used."""

import re

from schedviz.cluster.messages import InputError
from schedviz.cluster.snapshot import DUMP_COMMAND

_LOG_START = re.compile(rb"\n==== START (logs for container [^\r\n]* ====)")
_ASIDES = re.compile(
    rb"(?:(?:Warning: |WARNING: |[WEI]\d{4} \d\d:|Error from server|error: |No resources found|Cluster info dumped to "
    rb"|Pulled: |Digest: )[^\n]*(?:\n|\Z))+"
)
_FAILURE = re.compile(rb"(?:Error from server|error: )[^\r\n]{0,300}")
_LAST_LINES = 8192

_TABLE = re.compile(rb"\s*(NAMESPACE|NAME)( {2,}|\t)[A-Z]")
_DESCRIPTION = re.compile(rb"\s*Name: +\S+\s*\n(Namespace|Roles|Labels|Priority|IsDefaultClass):")
_TEMPLATE_ACTION = re.compile(
    rb"\{\{-?\s*(/\*|(if|with|range|include|define|template|toYaml|tpl)\b|[^{}\n]{0,200}\.(Values|Release|Chart|Capabilities)\b)"
)

UNRENDERED = "this is an unrendered Helm template; render it first, with `helm template`"


def without_asides(data: bytes) -> tuple[bytes, list[str]]:
    """Blank out a `cluster-info dump`'s logs, and what `2>&1` put before and after. Also gives kubectl's errors.

    Line numbers stay as they were.
    """
    cuts, position = [], 0
    if head := _ASIDES.match(data):
        cuts.append(head.span())
    while start := _LOG_START.search(data, position):
        end = data.find(closing := b"==== END " + start[1], start.end())
        if end < 0:
            first = data.count(b"\n", 0, start.end()) + 1
            raise InputError(f"the dump is cut off in the logs that begin at line {first}; make the file again")
        position = end + len(closing)
        cuts.append((start.start(), position))
    failures = _FAILURE.findall(head[0]) if head else []
    for line in re.compile(rb"\n").finditer(data, max(position, head.end() if head else 0, len(data) - _LAST_LINES)):
        if (tail := _ASIDES.match(data, line.end())) and not data[tail.end() :].strip():
            cuts.append(tail.span())
            failures += _FAILURE.findall(tail[0])
            break
    pieces, position = [], 0
    for begin, end in cuts:
        pieces += [data[position:begin], b"\n" * data.count(b"\n", begin, end)]
        position = end
    return b"".join([*pieces, data[position:]]), [each.decode(errors="replace") for each in failures]


def refuse_text_for_people(data: bytes) -> None:
    if _TABLE.match(data):
        raise InputError(f"this is kubectl's table, which leaves out what scheduling needs. Run `{DUMP_COMMAND}`")
    if _DESCRIPTION.match(data):
        raise InputError(f"this is the text of `kubectl describe`, which cannot be read back. Run `{DUMP_COMMAND}`")


def has_template_actions(data: bytes) -> bool:
    return bool(_TEMPLATE_ACTION.search(data))
