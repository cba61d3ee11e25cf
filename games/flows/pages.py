from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.flows.kinds import KINDS
from games.tables.models import Game


def game_page(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(Game, slug=slug)
    return KINDS[game.kind].page(request, game)
