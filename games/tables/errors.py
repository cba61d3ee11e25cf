class TableError(Exception):
    """A refusal whose text is for the player."""
