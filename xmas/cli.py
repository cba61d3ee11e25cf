"""The `xmas` command: everything that `manage.py` does, and the tools that need no database."""

import io
import os
import sys
from argparse import ArgumentParser
from importlib import import_module

from xmas.config.environment import SetupError

WITHOUT_DATABASE = ("replay", "hint", "arena")

OVERVIEW = """\
usage: xmas COMMAND [OPTIONS]

  serve      run the site
  worker     run the background loop alone
  backup     copy the site's data into one file
  restore    bring such a file back
  demo       fill an empty data folder with sample games
  verify     replay every stored game against its stored result
  rerate     rebuild the ratings
  replay     check game records and print where they end
  hint       print a bot's move for Christmas Tree records
  arena      play bots against each other

`xmas COMMAND --help` explains a command. `xmas help` lists Django's commands, which all work."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may not fit the terminal's encoding
    name, *arguments = sys.argv[1:] or ["--help"]
    if name in ("-h", "--help"):
        print(OVERVIEW)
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
    from django.core.management import execute_from_command_line

    try:
        execute_from_command_line(["xmas", *sys.argv[1:]])
    except SetupError as error:
        sys.exit(str(error))
