"""The pages about oneself and one's device."""
