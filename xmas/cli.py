"""The `xmas` command: everything that `manage.py` does, and the tools that need no database."""

import gc
import io
import os
import sys
from argparse import ArgumentParser
from importlib import import_module, metadata

from xmas.config.environment import SetupError

WITHOUT_DATABASE = ("replay", "hint", "arena", "door")

OVERVIEW = """\
usage: xmas COMMAND [OPTIONS]

  serve            run the site
  worker           run the background loop alone
  createsuperuser  make an account for the admin
  changepassword   set an account's password
  backup           copy the site's data into one file
  restore          bring such a file back
  acceptkeys       go on with new keys, when the old ones are lost
  demo             fill an empty data folder with sample games
  verify           replay every stored game against its stored result
  rerate           rebuild the ratings
  replay           check game records and print where they end
  hint             print a bot's move for Christmas Tree records
  arena            play bots against each other
  door             print the best result of a calendar door, and a way to it

`xmas COMMAND --help` explains a command. `xmas help` lists Django's commands, which all work."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may not fit the terminal's encoding
    name, *arguments = sys.argv[1:] or ["--help"]
    if name in ("-h", "--help"):
        print(OVERVIEW)
    elif name in ("--version", "version"):
        print(f"Xmas {metadata.version('xmas')}")
    elif name in WITHOUT_DATABASE:
        sys.exit(_run_without_database(name, arguments))
    else:
        _run_with_django()


def _run_without_database(name: str, arguments: list[str]) -> int:
    command = import_module(f"xmas.commands.{name}")
    parser = ArgumentParser(prog=f"xmas {name}", description=command.__doc__)
    command.add_arguments(parser)
    status: int = command.run(parser.parse_args(arguments))
    return status


def _run_with_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "xmas.settings")
    gc.set_threshold(100_000)  # starting makes many objects, and hardly any garbage
    from xmas.management.utility import Utility

    try:
        Utility(["xmas", *sys.argv[1:]]).execute()
    except SetupError as error:
        sys.exit(str(error))
