"""A table in play. Nothing here waits, queries or reads a clock of its own."""
