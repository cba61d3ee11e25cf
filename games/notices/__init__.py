"""Notifying players: in the site's inbox, and by e-mail, web push and chat webhooks."""
