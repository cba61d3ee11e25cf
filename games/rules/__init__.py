"""The rules of both games: pure functions with no Django, clock, I/O or global randomness."""
