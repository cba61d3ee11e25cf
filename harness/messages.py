"""The strings that the code marks for translation, and the catalogues that translate them."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from harness.server import ROOT

LOCALES = ROOT / "xmas" / "locale"
EXTRACT = (
    "from django.conf import settings; settings.configure(); "
    "from django.core.management import execute_from_command_line as run; "
    "run(['xmas', 'makemessages', '--locale=en', '--no-wrap', '--add-location=file'])"
)


def path_of(locale):
    return LOCALES / locale / "LC_MESSAGES" / "django.po"


def read(path, locale=None):
    with path.open("rb") as file:
        return read_po(file, locale=locale)


def marked():
    """A catalogue of every marked string, made from a copy so that the tree stays as it is."""
    with tempfile.TemporaryDirectory() as folder:
        for name in ("games", "templates", "xmas"):
            unwanted = shutil.ignore_patterns("static", "locale", "__pycache__")
            shutil.copytree(ROOT / name, Path(folder, name), ignore=unwanted)
        Path(folder, "locale").mkdir()
        environment = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        subprocess.run([sys.executable, "-c", EXTRACT], cwd=folder, env=environment, check=True)
        return read(Path(folder, "locale/en/LC_MESSAGES/django.po"))


def update(locale, template):
    path = path_of(locale)
    old = read(path, locale) if path.exists() else Catalog(locale)
    blank_header = dict.fromkeys(("msgid_bugs_address", "last_translator", "language_team"), "-")
    new = Catalog(locale, project="Xmas", version="1", fuzzy=False, **blank_header)
    new.header_comment, new.revision_date = "# Xmas", new.creation_date
    if path.exists():
        new.header_comment, new.mime_headers = old.header_comment, old.mime_headers
    for message in template:
        if message.id:
            known = old.get(message.id, message.context)
            message = message.clone()
            blank = ("",) * new.num_plurals if message.pluralizable else ""
            message.string = known.string if known and known.id == message.id else blank
            new[message.id] = message
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, new, width=0, include_lineno=False)


if __name__ == "__main__":
    found = marked()
    for each in sys.argv[1:] or sorted(folder.name for folder in LOCALES.iterdir()):
        update(each, found)
