"""The outbox and its carriers: inbox, e-mail, push and chat webhooks."""
