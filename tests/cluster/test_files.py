"""Folders and archives."""

import gzip
import io
import json
import subprocess
import sys
import tarfile
import zipfile

import pytest
import yaml

from schedviz.cluster.files import sources_at
from schedviz.cluster.limits import INPUT_BYTES, NODES
from schedviz.cluster.messages import InputError
from schedviz.cluster.reader import read_snapshot
from tests.builders import node, pod, read, running, thing

NODE, POD, CLAIM = node("a"), running("db", "a"), thing("PersistentVolumeClaim", "data", {"uid": "1"})
CLEAN = json.dumps([NODE, POD, CLAIM]).encode()
BUNDLE = {
    "bundle/pvcs/default.json": json.dumps([{"metadata": CLAIM["metadata"]}]),
    "bundle/nodes.json": json.dumps({"kind": "NodeList", "items": [NODE]}),
    "bundle/pods/db/db.yaml": yaml.safe_dump(POD),
    "bundle/pods/db/logs.txt": json.dumps(node("quoted-in-a-log")),
    "bundle/pods/db/main.log": json.dumps(node("quoted-in-a-log")),
    "bundle/pods-errors.json": '["forbidden"]',
    "bundle/groups.json": '[{"name": "apps", "versions": []}]',
    "bundle/notes.txt": "Taken on: Monday\n\t- kind: Pod ",
    "bundle/definitions.json": '[{"metadata": {"name": "nodes.longhorn.io"}, "spec": {"names": {"kind": "Node"}}}]',
    "bundle/nodes.longhorn.io/all.yaml": "apiVersion: longhorn.io/v1beta1\nkind: Node\nip: ***HIDDEN***",
    "bundle/core.bin": "\0\1\2",
}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files, mode="w:gz"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


@pytest.mark.parametrize(
    "file",
    [
        pytest.param(gzip.compress(CLEAN), id="gzip"),
        pytest.param(zipped({"dump.txt": CLEAN, "__MACOSX/._dump.txt": "\0\5"}), id="zip of one file"),
        pytest.param(zipped(BUNDLE), id="zip"),
        pytest.param(tarred(BUNDLE), id="tar.gz"),
        pytest.param(tarred(BUNDLE, "w"), id="tar"),
        pytest.param(zipped({"inner.tgz": tarred(BUNDLE)}), id="tar.gz in a zip"),
    ],
)
def test_an_archive_reads_as_the_clean_list(file):
    assert read(file).to_json() == read(CLEAN).to_json()


def test_a_folder_reads_as_the_clean_list(tmp_path):
    for name, text in BUNDLE.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    snapshot = read_snapshot(sources_at(tmp_path))

    assert snapshot.to_json() == read(CLEAN).to_json()
    assert snapshot.skipped == {"other files": 6}


def test_an_archives_paths_are_never_written_to(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    snapshot = read(tarred({"dump.json": CLEAN, f"{tmp_path}/absolute.json": CLEAN}))

    assert (len(snapshot.objects), list(tmp_path.iterdir())) == (3, [])


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (
            zipped(BUNDLE | {"bundle/pods/web.json": json.dumps([POD])[:-9]}),
            r"file-1/bundle/pods/web.json: line 1.*cut off",
        ),
        (zipped(BUNDLE | {"app.yaml": yaml.safe_dump_all([thing("Secret", "s"), pod("web", memory="1GB")])}), "1GB"),
        (zipped({"nodes.txt": "NAME   STATUS\na      Ready"}), "kubectl's table"),
        (gzip.compress(CLEAN)[:-20], "file-1: the archive is cut off"),
        (tarred(BUNDLE)[:-60], "file-1: the archive is cut off"),
        (tarred({"a.json": CLEAN, "b.json": CLEAN}, "w")[:1024], "file-1: the archive is cut off"),
        (zipped(BUNDLE)[:-60], "file-1: the archive is cut off"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(CLEAN)))), "nested past the limit of 3"),
    ],
    ids=["member", "later document", "table", "gzip", "tar.gz", "tar", "zip", "nesting"],
)
def test_what_would_lose_objects_is_refused(file, message):
    with pytest.raises(InputError, match=message):
        read(file)


@pytest.mark.parametrize(
    "pack", [bytes, gzip.compress, lambda data: zipped({"a": data}), lambda data: tarred({"a": data})]
)
def test_the_size_limit_counts_unpacked_bytes(pack, monkeypatch):
    monkeypatch.setattr(INPUT_BYTES, "most", 3_000_000)

    with pytest.raises(InputError, match=r"past the limit of 3,000,000 bytes \(SCHEDVIZ_MAX_INPUT_BYTES\)"):
        read(pack(b" " * 2_000_000), pack(b" " * 2_000_000))


def test_the_node_limit_counts_each_node_once(monkeypatch):
    monkeypatch.setattr(NODES, "most", 1)

    assert len(read([NODE, NODE]).objects) == 1
    with pytest.raises(InputError, match="SCHEDVIZ_MAX_NODES"):
        read([NODE, node("b")])


@pytest.mark.parametrize(("value", "message"), [("0", "past the limit of 0 pods"), ("lots", "must be a whole number")])
def test_a_limit_is_set_in_the_environment(value, message):
    command = [sys.executable, "-c", "from schedviz.cli import main; main()", "run", "-"]

    result = subprocess.run(command, input=CLEAN, env={"SCHEDVIZ_MAX_PODS": value}, capture_output=True)

    assert (result.returncode, message in result.stderr.decode()) == (2, True)
