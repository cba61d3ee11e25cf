from django.utils import timezone

from games.players.middleware import REMEMBERED
from games.players.models import Device, MailCode


def forget_devices() -> None:
    """Delete the devices whose cookies have expired, and expired e-mail codes."""
    Device.objects.filter(seen_at__lt=timezone.now() - REMEMBERED).delete()
    MailCode.objects.filter(ends_at__lt=timezone.now()).delete()
