"""Django's mail backend: `send_mail` only writes to the outbox, so no request waits on SMTP."""

from collections.abc import Sequence
from email.utils import parseaddr

from django.conf import global_settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction

from games.notices import tasks
from games.notices.carriers import smtp
from games.notices.models import Letter

DJANGO_SENDERS = (global_settings.DEFAULT_FROM_EMAIL, global_settings.SERVER_EMAIL)


class OutboxBackend(BaseEmailBackend):
    @transaction.atomic
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        addressed = [message for message in email_messages if message.recipients()]
        for message in addressed:
            if message.from_email in DJANGO_SENDERS:
                message.from_email = smtp.sender()
            content = smtp.as_bytes(message)
            for recipient in message.recipients():
                address = parseaddr(recipient)[1].lower()
                tasks.schedule_letter(Letter.objects.create(address=address, content=content))
        return len(addressed)
