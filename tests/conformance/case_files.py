"""Cases on disk: one JSON object a line, gzipped if the file's name ends in .gz."""

import gzip
import json
from pathlib import Path

COMMITTED = Path(__file__).parent / "cases"


def committed_files():
    return sorted(COMMITTED.rglob("*.jsonl.gz"))


def read_cases(path):
    data = path.read_bytes()
    return [json.loads(line) for line in (gzip.decompress(data) if path.suffix == ".gz" else data).splitlines()]


def write_cases(path, cases):
    data = "".join(json.dumps(case) + "\n" for case in cases).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)


def release_of(case):
    """1.34 for a case recorded from v1.34.3."""
    return ".".join(case["kubernetes"].removeprefix("v").split(".")[:2])


def snapshot_of(case):
    return {"apiVersion": "v1", "kind": "List", "items": case["objects"]}
