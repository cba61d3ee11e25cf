"""Solving calendar doors, and choosing deals that are worth playing."""
