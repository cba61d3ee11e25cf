"""The data folder, and the secret key in it."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

from games.core.keyfiles import write_once
from xmas.config import environment
from xmas.config.environment import SetupError


def open_data_folder() -> Path:
    folder = Path(environment.path("XMAS_DATA_DIR") or user_data_path("xmas", appauthor=False))
    try:
        folder = folder.expanduser().resolve()
    except RuntimeError:  # ~name, with no such user
        raise _unusable(folder, "No such folder") from None
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        (folder / "keys").mkdir(exist_ok=True, mode=0o700)
    except OSError as error:
        raise _unusable(folder, error.strerror) from None
    for path in (folder, folder / "xmas.sqlite3"):  # the file may be left from a run with sudo
        if path.exists() and not os.access(path, os.W_OK):
            raise _unusable(path, "Permission denied")
    return folder


def secret_key(path: Path) -> str:
    try:
        if not path.exists():
            write_once(path, secrets.token_urlsafe(50).encode())
        key = path.read_text("utf-8", "replace").strip()
    except OSError as error:
        raise _unusable(path.parent, error.strerror) from None
    if not key:
        raise SetupError(f"{path} is empty. Restore it, or delete it to have a new key made.")
    return key


def _unusable(path: Path, reason: str | None) -> SetupError:
    return SetupError(
        f"Cannot write to {path} ({reason}). Set XMAS_DATA_DIR to a folder that you can write to, "
        "or check who owns this one."
    )
