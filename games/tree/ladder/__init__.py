"""Christmas Tree alone: eight levels of opponent, and a player's climb through them."""
