"""Seeded matches between Christmas Tree bots, and their figures. `xmas arena` is the command."""
