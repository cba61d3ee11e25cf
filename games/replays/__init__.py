"""Watching a game again, and records that leave or enter the site."""
