from django.http import HttpRequest

from games.players.visitors import visitor_of


def visitor(request: HttpRequest) -> dict[str, object]:
    return {"me": visitor_of(request).player}
