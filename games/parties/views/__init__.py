"""The pages of a party."""
