from django.http import HttpRequest

from games.tables.kinds import KINDS


def game_kinds(request: HttpRequest) -> dict[str, object]:
    return {"game_kinds": KINDS.values()}
