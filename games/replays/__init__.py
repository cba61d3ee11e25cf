"""Replays of games, and downloading and uploading game records."""
