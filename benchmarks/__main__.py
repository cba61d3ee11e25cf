"""Run one benchmark. Each is a module with `add_arguments(parser)` and `run(options)`."""

import json
import sys
from argparse import ArgumentParser
from importlib import import_module

NAMES = (
    "access",
    "calendar",
    "crash",
    "notices",
    "pages",
    "party",
    "race",
    "rush",
    "scale",
    "table_size",
    "taps",
)


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in NAMES:
        sys.exit(f"usage: scripts/bench {{{','.join(NAMES)}}} [--json] [OPTIONS]")
    benchmark = import_module(f"benchmarks.{sys.argv[1]}")
    parser = ArgumentParser(prog=f"scripts/bench {sys.argv[1]}", description=benchmark.__doc__)
    parser.add_argument("--json", action="store_true", help="end with the figures as one line")
    benchmark.add_arguments(parser)
    options = parser.parse_args(sys.argv[2:])
    figures = benchmark.run(options)
    if options.json:
        print(json.dumps(figures))
    else:
        for name, value in figures.items():
            print(f"{name}: {value}")


if __name__ == "__main__":
    main()
