from games.tables.models import Game
from harness.factories import client_for, make_game, make_lobby
from harness.tree_games import HTMX, new_game, play, play_until, position, words


def test_the_screen_goes_from_the_lobby_to_the_table_the_winner_and_the_rematch(client):
    lobby = make_lobby(option=3)
    screen, host = f"{lobby.get_absolute_url()}tv/", client_for(lobby.host)
    assert lobby.code in words(client.get(screen))
    host.post(f"{lobby.get_absolute_url()}start/")
    assert client.get(screen, {"status": "lobby"}, headers=HTMX)["HX-Redirect"] == screen
    assert "to play" in words(client.get(screen))

    play_until(lobby, lambda now: now.over)
    last_move = client.get(f"{screen}table/", {"seen": lobby.move_count - 1}).text
    assert 'data-moment="won"' in last_move
    assert "data-ended" in last_move
    for browser in (client, client_for(lobby.seats.get(place=1).player)):
        assert "wins!" in words(browser.get(screen))
    host.post(f"{lobby.get_absolute_url()}rematch/")
    assert client.get(screen).url == f"{Game.objects.get(rematch_of=lobby).get_absolute_url()}tv/"


def test_the_screen_is_public_even_in_a_players_browser(client):
    game = play_until(new_game(), lambda now: now.rewards and now.rewards[-1])
    scorer = client_for(game.seats.get(number=position(game).log[-1].move.seat).player)
    table, asked = f"{game.get_absolute_url()}tv/table/", {"seen": game.move_count - 1}
    assert scorer.get(table, asked).text == client.get(table, asked).text
    assert 'data-place="hand"' not in scorer.get(f"{game.get_absolute_url()}tv/").text


def test_the_screen_is_sent_only_what_is_new(client):
    game = new_game()
    table = f"{game.get_absolute_url()}tv/table/"
    stamp = client.get(table).context["board"].stamp
    assert client.get(table, {"stamp": stamp}).status_code == 204
    play(game)
    assert "Wendy took row" in words(client.get(table, {"stamp": stamp, "seen": "x"}))
    for other in (make_lobby(), make_game("rush")):
        assert client.get(f"{other.get_absolute_url()}tv/table/").status_code == 404
