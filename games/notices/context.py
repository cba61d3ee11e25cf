from django.http import HttpRequest

from games.players.visitors import visitor_of


def inbox(request: HttpRequest) -> dict[str, object]:
    player = visitor_of(request).player
    return {"unread": player.notices.filter(read_at=None).count() if player else 0}
