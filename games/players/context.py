from django.conf import settings
from django.http import HttpRequest

from games.players.visitors import visitor_of


def visitor(request: HttpRequest) -> dict[str, object]:
    found = visitor_of(request)
    return {
        "me": found.player,
        "is_banned": found.is_banned,
        "theme": found.player.theme if found.player else "",
        "shared_device": bool(found.device and found.device.shared),
        "mail_is_sent": bool(settings.XMAS_SMTP_URL),
    }
