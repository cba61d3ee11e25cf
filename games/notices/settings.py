"""Django's settings for mail. The site's settings take in all of these."""

EMAIL_TIMEOUT = 15
