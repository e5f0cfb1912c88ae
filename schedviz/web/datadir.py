"""The folder that holds the secret key and, unless other servers are named, the database and the queue."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import click


def open_data_dir() -> Path:
    folder = Path(os.environ.get("SCHEDVIZ_DATA_DIR") or click.get_app_dir("schedviz")).resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """The folder's key, made on first use."""
    path = folder / "secret_key"
    if not path.exists():
        # A link appears whole and never replaces a file, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    return path.read_text().strip()
