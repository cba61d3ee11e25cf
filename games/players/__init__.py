"""Accounts, guests, preferences and circles."""
