"""Compiling translations, with no need for gettext. The wheel's build runs this file too."""

import os
import sys
from pathlib import Path


def compile_stale(locale_dir: Path) -> None:
    """Bring each .mo file up to date. A wheel has no .po files, so there this does nothing."""
    for source in locale_dir.glob("*/LC_MESSAGES/*.po"):
        target = source.with_suffix(".mo")
        if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
            try:
                compile_catalog(source, target)
            except OSError as error:  # a read-only checkout still runs, with what it has
                print(f"Cannot update {target} ({error.strerror}).", file=sys.stderr)


def compile_catalog(source: Path, target: Path) -> None:
    from babel.messages.mofile import write_mo  # slow to import, and seldom needed
    from babel.messages.pofile import read_po

    with source.open("rb") as file:
        catalog = read_po(file, abort_invalid=True)
    draft = target.with_name(f"{os.getpid()}.mo")  # another process may be reading the target
    with draft.open("wb") as file:
        write_mo(file, catalog)
    draft.replace(target)
