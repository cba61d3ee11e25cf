"""Players of both games at a real server, with no browser. They outlast its restarts."""

import re
import time
from collections import Counter
from contextlib import suppress

from websockets.exceptions import ConnectionClosed, InvalidHandshake

from games.bots.tree import choose
from games.rules import tree
from games.rush.live.wire import Close
from games.tree.drafts import Draft
from harness.rush_page import RushPage
from harness.web import open_socket, session

NEW_TABLES = """
from django.db import transaction
players = [Player.objects.get(pk=each) if type(each) is int else each for each in {players!r}]
result = []
with transaction.atomic():
    for number in range({count}):
        game = make_game({kind!r}, players, seed=f"{{number:064x}}", **{fields!r})
        tokens = [token_for(seat.player) for seat in game.seats.all()]
        result.append(dict(slug=game.slug, seed=game.seed, option=game.option, tokens=tokens))
"""


def new_tables(server, kind, count=1, players=("Wendy", "Bob", "Poki"), **fields):
    """Started games, each a dict with the `tokens` of its seats. `players` are names or ids."""
    if kind == "tree":
        fields = {"settings": {"pace": "1d", "tracker": True}, **fields}
    return server.run(NEW_TABLES.format(kind=kind, count=count, players=players, fields=fields))


def _reindeer(view):
    return choose("reindeer", view)


class TreeTable:
    """Every seat of one game. It knows the seed, and so knows what the server should have."""

    def __init__(self, slug, seed, option, tokens, move_for=_reindeer):
        self.slug, self.tokens, self.path = slug, tokens, f"/g/{slug}/"
        position = tree.start(seed, len(tokens), option)
        while position.turn is not None:
            move = move_for(tree.view(position, position.turn))
            position = tree.apply(position, move)
        self.moves = [event.move for event in position.log]
        self.places = list(position.places)
        # Forced skips are the server's to play.
        self.turns = [n for n, move in enumerate(self.moves) if not isinstance(move, tree.Skip)]

    def form(self, seen):
        move = self.moves[seen]
        draft = Draft(sets=move.sets) if isinstance(move, tree.Score) else Draft(move.row, move.pay)
        form = {"seat": move.seat, "seen": seen}
        for name, value in draft.fields:
            form.setdefault(name, []).append(value)
        return form

    def token(self, seen):
        return self.tokens[self.moves[seen].seat]

    def send(self, url, seen, browser=None):
        """Send the move that follows the first `seen`, as htmx would."""
        return (browser or session(self.token(seen))).post(
            f"{url}{self.path}tree/move/",
            self.form(seen),
            headers={"HX-Request": "true"},
            timeout=60,
        )


def confirms(response):
    """Whether the answer to a Tree move shows the board, with no note that it was refused."""
    fields = re.findall(r'form="choice" name="(\w+)"', response.text)
    return response.status_code == 200 and "seen" in fields and "note" not in fields


class RushPhone(RushPage):
    PACE = 0.07  # seconds between taps, which is within the site's limit

    def __init__(self, slug, token):
        super().__init__()
        self.slug, self.token = slug, token
        self.passes = Counter()  # by deal: how many of this seat's the server has acknowledged
        self.results = set()  # the deals whose result was shown
        self.finished = False

    def play(self, url, stop):
        """Until the game is over, or the event `stop` is set."""
        address = f"{url}/ws/rush/{self.slug}/"
        while not self.finished and not stop.is_set():
            try:
                with open_socket(address, self.token) as phone:
                    self.phase = None
                    while not stop.is_set():
                        self._listen(phone)
                        self._act(phone)
            except ConnectionClosed as closed:
                ended = closed.rcvd and closed.rcvd.code == Close.RELOAD
                self.finished = ended or self.phase == "over"
            except (OSError, InvalidHandshake):
                pass  # the server is down
            stop.wait(0.2)

    def _listen(self, phone):
        until = time.monotonic() + self.PACE
        with suppress(TimeoutError):
            while True:
                pings = self.read(phone.recv(max(0, until - time.monotonic())))
                if self.phase in ("passing", "race"):
                    self.passes[self.deal] = max(self.passes[self.deal], self.turn)
                elif self.phase == "result":
                    self.results.add(self.deal)
                for word in pings:
                    phone.send(self.message("pong", say=word))

    def _act(self, phone):
        if self.phase == "ready":
            phone.send(self.message("ready"))
        elif self.phase == "paused":
            phone.send(self.message("resume"))
        elif self.has_four or self.phase == "race":
            phone.send(self.message("grab", deal=self.deal))
        elif self.can_pass:
            phone.send(self.message("pass", **self.passing()))
