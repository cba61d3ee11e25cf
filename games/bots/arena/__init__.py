"""Seeded matches between Christmas Tree bots, and their statistics, for `xmas arena`."""
