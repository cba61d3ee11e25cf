import json
from dataclasses import replace
from random import Random

import pytest

from games.bots import coach
from games.bots.arena import fitting, journal
from games.bots.arena.match import Match, play
from games.bots.coach.calibration import SAME_PLAY, WEIGHTS, predict
from games.bots.tree import BOTS, LADDER, LEVELS
from games.rules.tree import start, view


def test_the_fit_finds_the_weights_that_made_the_outcomes():
    random, true = Random(0), {"a": 1.5, "b": -0.5}
    inputs = [{name: random.gauss(0, 1) for name in true} for _ in range(3000)]
    examples = [(each, random.random() < predict(each, true)) for each in inputs]
    assert fitting.fit(examples) == pytest.approx(true, abs=0.15)


def test_every_bot_on_the_site_has_been_fitted():
    assert {*LEVELS, *LADDER} <= {*json.loads(WEIGHTS.read_text()), *SAME_PLAY}
    assert all(BOTS[one] is BOTS[other] for one, other in SAME_PLAY.items())


def test_each_level_is_a_harder_rival_than_the_one_below():
    opening = view(start("s", 2, 15), 0)
    chances = [coach.calibrated(0.5, opening, [coach.PERSON, rival]) for rival in LADDER]
    assert chances == sorted(set(chances), reverse=True)


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_a_better_estimate_is_never_a_worse_chance_and_none_is_certain(seats):
    opening = view(start("s", seats, 9), 0)
    for seen in (opening, replace(opening, vp=(8,) * seats), replace(opening, owed=frozenset({0}))):
        for rival in BOTS:
            bots = [coach.PERSON, *[rival] * (seats - 1)]
            chances = [coach.calibrated(tenths / 10, seen, bots) for tenths in range(11)]
            assert chances == sorted(chances)
            assert 0.01 <= chances[0] <= chances[-1] <= 0.99
            if rival == coach.PERSON:
                assert chances[0] < chances[5] < chances[-1]


def test_journals_are_fitted_and_checked_together(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(fitting, "WEIGHTS", tmp_path / "weights.json")
    paths = []
    for seats in (2, 3):
        match, path = Match(("elf",) * seats, "s", 3), tmp_path / str(seats)
        journal.resume(path, match)
        journal.append(path, play(match, 0) | {"estimates": [[0, 0, 0.4], [1, 1, 0.7]]})
        paths.append(str(path))
    fitting.main(["fit", *paths])
    assert "elf" in json.loads(fitting.WEIGHTS.read_text())
    fitting.main(["check", *paths])
    bands = capsys.readouterr().out.splitlines()[1:-1]
    assert sum(int(band.split()[3]) for band in bands) == 4
    with pytest.raises(SystemExit):
        fitting.main(["check", str(fitting.WEIGHTS)])
    assert "not an arena journal" in capsys.readouterr().err
