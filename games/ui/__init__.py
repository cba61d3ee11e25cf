"""Template tags for the artwork, and the cards' display names."""
