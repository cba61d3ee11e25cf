import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.leagues.models import League
from games.players.models import Player
from games.standings.models import Result
from games.standings.rebuilding import rebuild
from games.tables.models import Game, Move, Seat
from games.tree.ladder.climb import climb_of
from harness.factories import make_player
from harness.server import Server

pytestmark = pytest.mark.django_db


def run(*arguments):
    said = StringIO()
    call_command(*arguments, stdout=said)
    return said.getvalue()


def test_the_demo_is_real_games_over_several_seasons(client):
    said = run("demo", "--players", "9", "--games", "12")
    finished = Game.objects.filter(status="finished")
    assert (Player.objects.count(), finished.count()) == (9, 12)
    assert {game.kind for game in finished} == {"tree", "rush"}
    assert len({result.season for result in Result.objects.all()}) == 3
    assert [(each.round, each.fixtures.count()) for each in League.objects.order_by("pk")] == [
        (1, 4),
        (0, 0),
    ]
    assert "Games in play: 7." in said
    assert run("verify") == "Games replayed: 19. Every one matches its stored result.\n"
    assert rebuild() == (12, 0)
    assert climb_of(Player.objects.get(name="Nan")).won == {1: 1}

    game = finished.filter(kind="rush").first()
    moves = [move.data for move in game.moves.all()]
    assert all("t" in move for move in moves)
    loser = moves[-1]["race"][-1]
    assert game.seats.get(number=loser["seat"], place=2).reactions_ms[-1] == loser["ms"]

    client.post(re.search(r"/card/\S+", said)[0])
    assert "The Family" in client.get("/circles/").text
    username, password = re.search(r"username (\S+) and the password (\S+)", said).groups()
    assert client.login(username=username, password=password)


def test_the_demo_refuses_a_site_with_players():
    make_player("Nan")
    with pytest.raises(CommandError, match="already has players"):
        run("demo")
    assert not Game.objects.exists()


def test_the_commands_on_a_folder_that_is_new(tmp_path):
    site = Server(tmp_path / "data")
    with pytest.raises(AssertionError, match="run `xmas migrate` first"):
        site.command("verify")
    assert "Finished games: 2." in site.command("demo", "--players", 2, "--games", 2)


def swap_places(game):
    for seat in game.seats.all():
        Seat.objects.filter(pk=seat.pk).update(place=3 - seat.place)


DAMAGE = {
    "its stored places": swap_places,
    "its stored VP": lambda game: game.seats.update(vp=1),
    "should have moves 1 to": lambda game: game.moves.last().delete(),
    "move 1 is illegal": lambda game: Move.objects.filter(game=game).update(data={"do": "skip"}),
    "stored as closed": lambda game: Game.objects.filter(pk=game.pk).update(status="closed"),
    "ratings rest on": lambda game: game.results.all().delete(),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_verify_names_what_does_not_match(fault):
    run("demo", "--players", "2", "--games", "1")
    game = Game.objects.get(status="finished")
    DAMAGE[fault](game)
    said = StringIO()
    with pytest.raises(CommandError, match="do not match: 1"):
        call_command("verify", stdout=said)
    assert re.search(rf"Game {game.pk} \(tree\): .*{fault}", said.getvalue())
