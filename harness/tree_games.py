"""Games of Christmas Tree for tests, with known seats and known cards."""

import re
from html import unescape
from unittest.mock import patch

from django.db import transaction

from games.bots.tree import choose
from games.rules.tree import Score, Take, view
from games.tables.store import position_of
from games.tree import turns
from games.tree.drafts import Draft
from harness.factories import client_for, make_game

HTMX = {"HX-Request": "true"}


def new_game(players=("Wendy", "Bob"), pace="1d", seed="tinsel", settings=None, **fields):
    """Seats go in the order given, bots last."""
    settings = {"pace": pace, "tracker": True, **(settings or {})}
    with patch("secrets.SystemRandom.shuffle"):
        return make_game("tree", players, seed=seed, settings=settings, **fields)


def seat(game, number):
    return game.seats.get(number=number)


def position(game):
    game.refresh_from_db()
    return position_of(game)


def sensible_move(game, bot="reindeer"):
    now = position(game)
    return choose(bot, view(now, now.turn))


def hoarding_move(game):
    """Take the longest row that can be paid for, or else do what is left."""
    now = position(game)
    hand = now.hands[now.turn]
    if rows := [row for row in range(1, 6) if now.rows[row - 1] and row - 1 <= len(hand)]:
        row = max(rows, key=lambda row: len(now.rows[row - 1]) - row)
        return Take(now.turn, row, hand[: row - 1])
    return sensible_move(game)


def play(game, times=1, how=sensible_move):
    for _ in range(times):
        move = how(game)
        turns.play(game, game.move_count, move)
    game.refresh_from_db()


def play_until(game, condition, how=sensible_move):
    while not condition(position(game)):
        play(game, how=how)
    return game


def close(game):
    with transaction.atomic():
        turns.close(game)


def told(player):
    return [(notice.event, notice.title) for notice in player.notices.order_by("pk")]


def events(player):
    return [event for event, _title in told(player)]


def words(response):
    """What a page says, without its markup."""
    html = re.sub(r"</?bdi>", "", response.content.decode())
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class Tab:
    """An open board, which sends what htmx would send."""

    def __init__(self, game, number=None, client=None):
        self.url = game.get_absolute_url()
        self.client = client or client_for(seat(game, number).player)
        self.show(self.client.get(self.url))

    def show(self, response):
        self.response = response
        found = re.findall(r'form="choice" name="(\w+)" value="([^"]*)">', response.text)
        if fields := [(name, value) for name, value in found if name != "tap"]:
            self.html, self.text, self.fields = response.text, words(response), {}
            for name, value in fields:
                self.fields.setdefault(name, []).append(value)
        return response

    def refresh(self):
        return self.show(self.client.get(f"{self.url}tree/", self.fields, headers=HTMX))

    def tap(self, *taps):
        for tap in taps:
            form = {**self.fields, "tap": tap}
            self.show(self.client.get(f"{self.url}tree/", form, headers=HTMX))

    def post(self, path, **extra):
        form = {**self.fields, **extra}
        return self.show(self.client.post(f"{self.url}tree/{path}/", form, headers=HTMX))

    def choose(self, move):
        draft = Draft(sets=move.sets) if isinstance(move, Score) else Draft(move.row, move.pay)
        for name, value in draft.fields:
            self.fields.setdefault(name, []).append(value)
