"""The home page, new games, lobbies and rematches."""
