"""The art, and what cards are called."""
