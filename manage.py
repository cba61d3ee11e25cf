#!/usr/bin/env python
"""Django's usual entry point. It is the same as the `xmas` command."""

from xmas.cli import main

if __name__ == "__main__":
    main()
