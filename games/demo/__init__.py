"""Sample data: players, circles, and legal games that bots played in their names."""
