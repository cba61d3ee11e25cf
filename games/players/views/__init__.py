"""The pages for a player's own settings, e-mail address, sign-in card and device."""
