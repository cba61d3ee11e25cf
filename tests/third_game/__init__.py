"""Mince Pies: a tiny game that shows, and tests, how a game is added to the site."""
