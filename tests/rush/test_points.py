"""A table that plays for points, from the options form to the replay."""

import pytest
from django.test import Client

from games.lobby.rematch import rematch
from games.rules.rush import FOR_POINTS
from games.rush.forms import describe, has_quiz
from games.rush.live.interface import Phase
from games.standings.models import Standing
from games.tables.models import Game
from harness.factories import client_for, make_game, make_lobby, make_player
from harness.recorded_games import case, frames, upload
from harness.rush_table import Party
from harness.tree_games import words
from tests.rush.test_storage import StoredParty

FOUR = ["7 7 7 7", "1 2 3 4", "1 2 3 4", "1 2 3 4"]


def racing(hands=2):
    party = Party(4, hands, hands=FOUR, rules=FOR_POINTS)
    devices = party.start()
    devices[0].grab()
    return party, devices


def test_tokens_go_by_reaction_and_everyone_plays_the_next_hand():
    party, (first, one, two, three) = racing()
    screen = party.join(screen=True)
    party.wait(0.3)
    for device, ms in ((one, 500), (two, 700), (three, 300)):
        device.grab(ms=ms)
    party.wait(0.1)
    assert party.table.position.score.points == (3, 1, 0, 2)
    assert first.saw("You get 3 points.")
    assert one.saw("You get 1 point.")
    assert two.saw("No token, so no points.")
    assert screen.saw("<bdi>Wendy</bdi> had four of a kind.")
    party.wait(8)
    assert screen.saw("Hand 2 of 2")
    assert all(all(each.slots) for each in (first, one, two, three))


def test_when_time_runs_out_the_tokens_that_were_taken_count():
    party, (_, _, two, _) = racing()
    two.grab(ms=300)
    party.wait(5.1)
    assert (party.moves[-1]["do"], party.table.position.score.points) == ("timeout", (3, 0, 2, 0))


def test_leaving_in_a_race_costs_the_others_no_points():
    party, (_, leaver, two, three) = racing()
    leaver.tap("leave")
    two.grab(ms=300)
    three.grab(ms=400)
    party.wait(6)
    position = party.table.position
    assert (position.score.points, position.lives) == ((3, 0, 2, 1), (1, 0, 1, 1))


def test_a_stall_that_hides_who_was_second_deals_the_hand_again():
    party, (_, one, two, three) = racing()
    party.wait(0.4)
    one.grab(ms=390)
    party.clock.freeze(1.8)
    two.grab(ms=380)
    party.wait(1)
    three.grab(ms=3000)
    party.wait(0.1)
    assert [(move["do"], move["stall"]) for move in party.moves] == [("redeal", True)]


def test_a_late_grab_after_the_last_hand_is_shown_and_not_written():
    party, (_, one, two, late) = racing(hands=1)
    one.grab(ms=300)
    two.grab(ms=400)
    party.wait(0.9)
    late.grab(ms=890)
    party.wait(0.25)
    assert late.saw("0.890")
    assert party.hands[0].reactions_ms == {1: 300, 2: 400}


def test_an_idle_player_with_four_of_a_kind_does_not_stall_the_hand():
    party = Party(4, 2, hands=FOUR, rules=FOR_POINTS)
    idle, *_ = party.start()
    party.wait(15)
    assert idle.has_four
    party.wait(2)
    assert idle.turn > 0


def test_a_race_does_not_wait_for_players_who_have_gone():
    party = Party(4, 2, hands=FOUR, rules=FOR_POINTS)
    first, second, *gone = party.start()
    for device in gone:
        device.line.disconnect()
    party.wait(2.5)
    first.grab()
    second.grab(ms=300)
    party.wait(0.1)
    assert party.table.position.score.points == (3, 2, 0, 0)


def test_bots_play_every_hand():
    party = Party(["", "gentle", "steady", "quick"], 4, rules=FOR_POINTS)
    party.play_until(Phase.OVER, party.start())
    end = FOR_POINTS.play(party.first, party.moves)
    assert (end.score.finished, sum(end.score.points)) == (4, 24)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("chosen", "phrases"),
    [
        ({"option": 2, "hands": 7}, ["2 lives"]),
        ({"rules_version": 2, "option": 2, "hands": 7}, ["For points", "7 hands"]),
        ({"rules_version": 2, "quiz": "on"}, ["For points", "5 hands", "Quiz"]),
    ],
)
def test_the_host_chooses_lives_or_hands(client, chosen, phrases):
    client.post("/new/rush/", {"name": "Wendy", **chosen})
    assert describe(Game.objects.get()) == phrases


@pytest.mark.django_db
@pytest.mark.parametrize("chosen", [{"rules_version": 3}, {"rules_version": 2, "hands": 21}])
def test_options_outside_the_rules_are_refused(client, chosen):
    assert client.post("/new/rush/", {"name": "Wendy", **chosen}).status_code == 400


@pytest.mark.django_db
def test_the_options_of_an_open_table_are_shown_as_they_are_and_can_go_back():
    game = make_lobby("rush", rules_version=2, option=12)
    host, url = client_for(game.host), f"{game.get_absolute_url()}options/"
    form = host.get(url).context["options"]
    assert [form[name].value() for name in ("option", "hands", "quiz")] == [1, 12, True]
    host.post(url, {"rules_version": 1, "option": 1, "hands": 12})
    game.refresh_from_db()
    assert describe(game) == ["1 life"]


@pytest.mark.django_db
def test_new_games_have_no_quiz_and_stored_ones_keep_their_way(client):
    client.post("/play/rush/")
    client.post("/learn/rush/")
    assert [has_quiz(game.settings) for game in Game.objects.all()] == [False, False]
    stored = [{}, {"same_room": False, "strict": False}, {"same_room": True, "strict": False}]
    assert [has_quiz(settings) for settings in stored] == [True, True, False]


@pytest.mark.django_db
def test_the_result_is_rated_and_shown_in_points_and_the_rematch_is_for_points():
    players = [make_player(name, account=True) for name in ("Wendy", "Bob", "Poki")]
    game = make_game("rush", players, rules_version=2, option=1)
    party = StoredParty(game)
    party.play_until(Phase.OVER, party.start())
    game.refresh_from_db()
    first, second, _third = game.seats.order_by("place")
    client = client_for(first.player)
    result = words(client.get(game.get_absolute_url()))
    assert f"{first.name} 3 points {second.name} 2 points" in result
    assert f"{first.name} +3 · {second.name} +2" in " ".join(result.split())
    assert f"{second.name} 2 points" in words(client.get("/history/"))
    ranked = Standing.objects.filter(board="site", kind="rush", season=0).order_by("-rating")
    assert [row.player for row in ranked[:2]] == [first.player, second.player]
    assert describe(rematch(game, first.player))[:2] == ["For points", "1 hand"]


@pytest.mark.django_db
def test_a_replay_gives_each_hands_points_and_names_the_winner_by_them():
    record = case("rush-points-whole-game")
    url = upload(record).url
    *_, before, last = frames(Client(), url, hand=2)
    assert 'aria-label="2 points"' in before["seat2"]
    assert 'aria-label="5 points"' in last["seat2"]
    assert "Hand 2 of 2" in last["finish"]
    assert f"<bdi>{record['players'][2]}</bdi> wins!" in last["finish"]
