"""Django's settings for mail. The site's settings take in all of these."""

EMAIL_BACKEND = "games.notices.backend.OutboxBackend"
EMAIL_TIMEOUT = 15
