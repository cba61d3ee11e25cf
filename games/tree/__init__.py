"""Christmas Tree, played by turn."""
