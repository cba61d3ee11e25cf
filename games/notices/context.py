from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.notices.inbox import unread_count
from games.players.visitors import visitor_of


def inbox(request: HttpRequest) -> dict[str, object]:
    # Lazy, because most partials never show it.
    return {"unread": SimpleLazyObject(lambda: unread_count(visitor_of(request).player))}
