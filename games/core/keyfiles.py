"""Creating a key file exactly once. The settings import this, so it must not need Django."""

import os
import tempfile
from pathlib import Path


def write_once(path: Path, content: bytes) -> None:
    """Create the file atomically. If several processes race, one wins and the rest do nothing."""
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
