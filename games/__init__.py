"""The two games and everything around them."""
