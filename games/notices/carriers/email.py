"""Notices by e-mail, in text and HTML."""

from hashlib import sha256

from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.notices.carriers import smtp
from games.notices.carriers.message import Message, link
from games.notices.models import Event, Route, State
from games.players import personal_links


def send(route: Route, message: Message) -> State:
    return smtp.send(route.address, smtp.as_bytes(compose(route, message)))


def compose(route: Route, message: Message) -> EmailMultiAlternatives:
    unsubscribe = link(reverse("notices:unsubscribe", args=[route.token]), route.player)
    subject = message.title
    if message.digest:
        subject = _("Your day at Xmas: %(title)s") % {"title": subject}
    own = {path: personal_links.path_for(route.player, path) for path in message.by_path}
    preferences = reverse("notices:preferences") + ("?guest" if route.player.is_guest else "")
    context = {
        "subject": subject,
        "player": route.player,
        "groups": [
            {
                "notices": notices,
                "url": link(own[path], route.player),
                "action": _action(notices[0].event),
            }
            for path, notices in message.by_path.items()
        ],
        "opens_seat": any(path != own[path] for path in own),
        "preferences_url": link(preferences, route.player),
        "unsubscribe_url": unsubscribe,
    }
    # The same notices always get the same Message-ID, so many mail clients hide a duplicate.
    contents = [(notice.pk, notice.created_at.isoformat()) for notice in message.notices]
    identity = sha256(f"{route.token}{contents}".encode()).hexdigest()[:24]
    mail = EmailMultiAlternatives(
        subject,
        render_to_string("notices/mail/notice.txt", context),
        smtp.sender(),
        [route.address],
        headers={
            "Message-ID": f"<{identity}@{smtp.domain()}>",
            "Content-Language": get_language(),
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    mail.attach_alternative(render_to_string("notices/mail/notice.html", context), "text/html")
    return mail


def _action(event: str) -> str:
    match event:
        case Event.TURN | Event.REMINDER:
            return _("Play your turn")
        case Event.INVITED | Event.REMATCH | Event.JOINED:
            return _("Go to the table")
        case Event.OVER:
            return _("See the result")
        case Event.STARTED | Event.STAND_IN | Event.LAST_ROUND:
            return _("Open the game")
        case Event.LEAGUE:
            return _("See the league")
        case Event.DOOR:
            return _("Open today’s door")
    return _("Open Xmas")
