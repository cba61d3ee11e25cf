"""The pages of the daily door."""
