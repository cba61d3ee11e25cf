"""Compiles the translations into the wheel, so that nobody needs gettext."""

from pathlib import Path
from runpy import run_path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        package = Path(self.root, "xmas")
        compile_catalog = run_path(str(package / "config" / "catalogs.py"))["compile_catalog"]
        for source in package.glob("locale/*/LC_MESSAGES/*.po"):
            compile_catalog(source, source.with_suffix(".mo"))
