"""`xmas hint` and `xmas arena`."""

import json
import sys
from dataclasses import replace

import pytest

from games.bots.arena.figures import calibration, wilson
from games.bots.arena.match import Match
from games.bots.tree import choose
from games.rules.records import Record
from tests.bots.tree.playing import bot_game, own_view
from xmas import cli
from xmas.commands import arena


@pytest.fixture
def xmas(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["xmas", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def match(xmas):
    def run(*arguments):
        status, out, _ = xmas("arena", "reindeer", "elf", "reindeer", "--json", *arguments)
        assert status == 0
        return json.loads(out)

    return run


def wins(result):
    return result["turns"], [row["wins"] for row in result["bots"] + result["seats"]]


def test_hint_answers_each_file_on_its_own_line(xmas, tmp_path):
    over = bot_game("elf", "reindeer")
    live = replace(over, moves=over.moves[:3])
    rush = Record("rush", 1, ("a", "b"), "s", ())
    paths = [tmp_path / f"{number}.json" for number in range(4)]
    for path, record in zip(paths, (over, live, rush), strict=False):
        path.write_text(json.dumps(record.as_json()))

    status, out, _ = xmas("hint", *paths, "--bot", "reindeer", "--json")
    lines = [json.loads(line) for line in out.splitlines()]
    assert status == 1
    assert lines[0] == {"error": "the game is over"}
    assert lines[1] == choose("reindeer", own_view(live.end())).as_record()
    assert "Christmas Rush" in lines[2]["error"]
    assert "cannot read" in lines[3]["error"]

    status, out, _ = xmas("hint", paths[1], "--bot", "reindeer")
    assert status == 0
    assert f"reindeer should take row {lines[1]['row']}" in out


def test_a_seed_plays_the_same_games(match):
    assert wins(match("--games", 9)) == wins(match("--games", 9))
    assert wins(match("--games", 9)) != wins(match("--games", 9, "--seed", "other"))


def test_every_bot_sits_in_every_seat():
    three = Match(("a", "b", "c"), "1", 12)
    assert ["".join(three.seated(number)) for number in range(4)] == ["abc", "cab", "bca", "abc"]


def test_wins_go_to_the_bot_and_not_to_its_first_seat(xmas):
    status, out, err = xmas("arena", "elf", "reindeer", "--games", 10)
    rows = {line.split()[0]: line.split()[1:] for line in out.splitlines() if line}
    assert (status, err) == (0, "10 of 10 games\n")
    assert rows["reindeer"][:5] == ["10", "100.0%", "72.2%", "to", "100.0%"]


def test_a_stopped_run_goes_on_where_it_was(xmas, match, tmp_path, monkeypatch):
    path, played, play = tmp_path / "games.jsonl", [], arena.play

    def until_stopped(match, number):
        played.append(number)
        if len(played) == 4:
            raise KeyboardInterrupt
        return play(match, number)

    expected = wins(match("--games", 6))
    monkeypatch.setattr(arena, "play", until_stopped)
    status, _, err = xmas("arena", "reindeer", "elf", "reindeer", "--resume", path)
    assert (status, err.strip()) == (130, "Stopped. The same command goes on.")
    path.write_bytes(path.read_bytes() + b'{"number":3,"win')
    assert wins(match("--games", 6, "--resume", path)) == expected
    assert wins(match("--games", 6, "--resume", path)) == expected
    assert played == [0, 1, 2, 3, 3, 4, 5]


def test_another_file_is_refused_and_left_alone(xmas, match, tmp_path):
    journal, letter, damaged = tmp_path / "journal", tmp_path / "letter", tmp_path / "damaged"
    match("--games", 1, "--resume", journal)
    letter.write_text("Dear Santa")
    xmas("arena", "elf", "elf", "--games", 1, "--resume", damaged)
    damaged.write_text(damaged.read_text() + "{}\n")
    for path, why in ((journal, "another match"), (letter, "not an arena"), (damaged, "line 3")):
        before = path.read_bytes()
        status, out, err = xmas("arena", "elf", "elf", "--resume", path)
        assert (status, out, path.read_bytes()) == (2, "", before)
        assert why in err


@pytest.mark.parametrize(
    "arguments", ["elf", "elf " * 6, "elf grinch", "elf elf --games 0", "elf elf --target 21"]
)
def test_a_bad_match_is_refused(xmas, arguments):
    status, out, err = xmas("arena", *arguments.split())
    assert (status, out) == (2, "")
    assert "xmas arena" in err


def test_calibration_can_be_added_to_games_already_played(xmas, tmp_path):
    command = "arena", "elf", "reindeer", "--games", 3, "--target", 6, "--resume", tmp_path / "j"
    xmas(*command)
    checked = json.loads(xmas(*command, "--calibrate", "--json")[1])["calibration"]
    assert checked["forecasts"] == sum(band["forecasts"] for band in checked["bands"]) > 1
    assert f"Brier score {checked['brier']}" in xmas(*command, "--calibrate")[1]


def test_the_arithmetic():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    checked = calibration([(0.1, False), (1.0, True), (0.8, False)], seats=2)
    assert (checked["brier"], checked["brier_of_even_odds"]) == (0.2167, 0.25)
    assert [(band["predicted"], band["won"]) for band in checked["bands"]] == [(0.1, 0), (0.9, 0.5)]
