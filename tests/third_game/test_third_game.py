"""A game that shared code has never heard of works on every shared page of a real server."""

import json
import re
from dataclasses import replace

import pytest
from django.core.exceptions import ImproperlyConfigured

from games.rules import records
from games.rules.errors import BadRecordError
from games.tables.kinds import KINDS, register
from harness.web import session

ACCOUNTS = """
result = {name: token_for(make_player(name, account=True)) for name in ("Wendy", "Bob")}
"""


class Browser:
    def __init__(self, server, token):
        self.url, self.session = server.url, session(token)

    def get(self, path):
        response = self.session.get(self.url + path, timeout=60)
        assert response.status_code == 200, path
        return response.text

    def post(self, path, files=None, **form):
        """Returns the path that it leads to."""
        options = {"files": files, "allow_redirects": False, "timeout": 60}
        response = self.session.post(self.url + path, form, **options)
        assert response.status_code == 302, response.text
        return response.headers["Location"]


def take(players, path, seen, pies):
    (mover,) = [each for each in players if "Take 1" in each.get(path)]
    assert "Your turn" in mover.get("/")
    mover.post(f"{path}pies/take/", seen=seen, pies=pies)


def test_a_third_game_needs_no_change_to_shared_code(serve):
    server = serve(DJANGO_SETTINGS_MODULE="tests.third_game.settings")
    players = wendy, bob = [Browser(server, token) for token in server.run(ACCOUNTS).values()]

    # The lobby
    assert 'href="/new/mince-pies/"' in wendy.get("/")
    assert wendy.session.post(f"{server.url}/play/mince-pies/").status_code == 404  # it has no bots
    assert "Appetite" in wendy.get("/new/mince-pies/")
    path = wendy.post("/new/mince-pies/", rules_version=1)
    assert "hope for full ones" in bob.get(path)
    wendy.post(f"{path}options/", rules_version=2)
    bob.post(f"{path}sit/")
    assert "Up to 3 pies a turn" in bob.get(path)
    wendy.post(f"{path}start/")

    # Play, with a move that only version 2 allows
    for seen, pies in enumerate((3, 1, 2)):
        take(players, path, seen, pies)
    assert sorted("You win!" in each.get(path) for each in players) == [False, True]

    # The record
    text = bob.get(f"{path}record.json")
    record = json.loads(text)
    assert (record["game"], record["rules"]) == ("mince-pies", {"version": 2, "pies": 6})
    end = server.run(
        f"from games.rules import records; result = records.read({text.encode()!r}).summary()"
    )
    assert (end["over"], sum(end["vp"])) == (True, 12)
    winner = end["places"].index(1)
    name, vp = record["players"][winner], end["vp"][winner]

    # History, the leaderboard, the profile and the spreadsheet
    assert re.search(
        rf"Mince Pies.*{name}</bdi>[^<]*<span[^>]*>{vp} VP", bob.get("/history/"), re.S
    )
    assert path not in bob.get("/history/?game=tree")
    leaders = bob.get("/leaderboards/?game=mince-pies&by=total_vp")
    assert re.search(r'medal-1.*?<bdi>(\w+)</bdi>.*?class="figure">(\d+)', leaders, re.S)[2] == str(
        vp
    )
    for missing in ("Median reaction", "Best single score"):
        assert missing not in leaders + bob.get("/profile/")
    assert "Mince Pies: rating on the site" in bob.get("/profile/")
    assert '"mince-pies"' in bob.get("/history/results.csv")

    # The replay, of the game and of its uploaded record
    for replay in (f"{path}replay/", bob.post("/records/", files={"record": text})):
        assert "Pies left: 3" in bob.get(f"{replay}?move=1")
        assert f"<bdi>{name}</bdi> has {vp} VP" in bob.get(f"{replay}?move=3")
        assert len(json.loads(bob.get(f"{replay}?reel"))["frames"]) == 4
    first_version = json.dumps({**record, "rules": {"version": 1, "pies": 6}})
    refused = bob.session.post(f"{server.url}/records/", files={"record": first_version})
    assert "Move 1 breaks the rules" in refused.text

    # A rematch keeps the version, and the site's own checks know the game
    rematch = wendy.post(f"{path}rematch/")
    assert "Up to 3 pies a turn" in wendy.get(rematch)
    assert "Games replayed: 1. Every one matches" in server.command("verify")
    assert "No changes" in server.command("makemigrations", "--check", "--dry-run")


def test_a_site_without_the_game_refuses_its_records():
    record = {"format": records.FORMAT, "game": "mince-pies", "rules": {"version": 1}}
    with pytest.raises(BadRecordError, match='"game" must be one of: rush, tree'):
        records.read(json.dumps(record).encode())


@pytest.mark.parametrize("name", ["tree", "a-name-of-21-letters!"])
def test_a_game_needs_a_short_name_of_its_own(name):
    tree = KINDS["tree"]
    with pytest.raises(ImproperlyConfigured, match="its own name"):
        register(replace(tree, versions=[replace(tree.default_rules, name=name)]))
