"""Results, ratings, leaderboards and history."""
