"""Django's settings for mail. The site's settings import all of them."""

EMAIL_BACKEND = "games.notices.backend.OutboxBackend"
EMAIL_TIMEOUT = 15
