"""Computer players. Each takes one seat's view of a game and returns a move."""
