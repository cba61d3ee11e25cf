"""Replays and records of both games."""
