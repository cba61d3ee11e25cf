"""What spans features: the home page, starting a game, rematch, merging, deleting."""
