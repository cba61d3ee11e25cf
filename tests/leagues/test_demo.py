from io import StringIO

from django.core.management import call_command

from games.leagues.models import League
from games.tables.models import Game, Status


def test_the_demo_has_a_league_with_a_champion_among_the_games_asked_for(db, monkeypatch):
    monkeypatch.setattr("games.calendar.days.wanted", list)  # solving doors is slow
    call_command("demo", "--players", "4", "--games", "20", stdout=StringIO())
    over, running = League.objects.order_by("pk")
    assert over.entries.filter(is_champion=True).count() == 1
    assert (running.circle, running.round, running.ended_at) == (over.circle, 1, None)
    assert Game.objects.filter(status=Status.FINISHED).count() == 20
    call_command("verify", stdout=StringIO())
