"""Making a key's file exactly once. The settings use this, so it needs no Django."""

import os
import tempfile
from pathlib import Path


def write_once(path: Path, content: bytes) -> None:
    """Of processes that race, one wins, and none can read a half-written file."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".")  # readable by its owner alone
    try:
        with open(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        try:
            os.link(draft, path)
        except OSError:
            if not path.exists():  # a file system with no hard links, such as a USB stick's
                os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
