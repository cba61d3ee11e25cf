import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.rules import records

CASES = sorted((Path(__file__).parent / "cases").glob("*.json"))
SAMPLE = json.loads((Path(__file__).parent / "cases/tree-take-row-3.json").read_text("utf-8"))


def replay(*arguments):
    done = subprocess.run(
        [sys.executable, "-m", "xmas", "replay", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
    )
    assert done.stderr == ""
    return done.returncode, done.stdout.splitlines()


def replay_contents(folder, contents):
    paths = [folder / f"{number}.json" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    status, lines = replay(*paths, "--json")
    return status, [json.loads(line) for line in lines]


def changed(**keys):
    return json.dumps({**SAMPLE, **keys}).encode()


def test_every_case_ends_as_expected():
    status, lines = replay(*CASES, "--json")
    assert status == 1
    assert len(lines) == len(CASES) > 20
    for path, line in zip(CASES, map(json.loads, lines), strict=True):
        expected = json.loads(path.read_text("utf-8"))["expect"]
        assert {key: line[key] for key in expected} == expected, path.name
        assert ("error" in line) == ("refused" in path.name)


def test_without_json_each_file_gets_a_sentence(tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(changed(players=["Wendy", "Bob", "Po\nki", "Zoë"]))
    words = "Christmas Tree, move 3: Zoë is to play (VP: Wendy 0, Bob 0, Po ki 0, Zoë 0)"
    assert replay(path) == (0, [f"{path}: {words}"])


def test_a_game_for_points_is_told_in_points():
    status, (line,) = replay(Path(__file__).parent / "cases/rush-points-tie.json")
    assert status == 0
    assert re.search(r"won \(points: \w+ 5, \w+ 0, \w+ 5\)$", line)


def test_replay_makes_no_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XMAS_DATA_DIR", str(tmp_path / "data"))
    assert replay(CASES[0])[0] == 0
    assert not (tmp_path / "data").exists()


def test_a_record_saved_by_another_editor_reads_the_same(tmp_path):
    text = json.dumps(SAMPLE, indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
    status, lines = replay_contents(tmp_path, [text.encode(name) for name in encodings])
    assert status == 0
    assert lines == [SAMPLE["expect"]] * len(encodings)


def test_a_bad_record_gets_one_line_that_names_the_cause(tmp_path):
    causes = [
        (b"", "empty"),
        (changed()[:200], "not valid JSON, at line 1"),
        (b"\x89PNG\r\n\xff", "not text"),
        (b"[" * 100_000, "nested too deeply"),
        (b"1" * 5000, "too long a number"),
        (b"[]", "not a game record"),
        (b" " * records.MAX_BYTES + changed(), "larger than 20 MB"),
        (changed(format="xmas-record/2"), 'unknown format version "xmas-record/2"'),
        (changed(rules={"version": 2}), "unknown rules version 2"),
        (changed(rules={"version": True}), '"version" must be a whole number'),
        (changed(rules={"version": 1.0}), "no quotes or decimal point"),
        (changed(rules={"version": 1, "target": 21}), "from 3 to 20"),
        (changed(game="rush", rules={"version": 2, "hands": 21}), '"hands" must be a whole'),
        (changed(game="rush", rules={"version": 2, "hands": 0}), "from 1 to 20"),
        (changed(game="rush", rules={"version": 3}), "plays version 1, 2"),
        (changed(rules=None), '"rules"'),
        (changed(game=["tree"]), '"game"'),
        (changed(players=["Nan"]), "2 to 5 players, not 1"),
        (changed(players=[1, 2]), "list of names"),
        (changed(seed="\ud800"), '"seed"'),
        (changed(commitment="00"), "commitment"),
        (changed(moves={}), '"moves"'),
    ]
    status, lines = replay_contents(tmp_path, [content for content, _ in causes])
    assert status == 1
    for (_, cause), line in zip(causes, lines, strict=True):
        assert list(line) == ["error"]
        assert cause in line["error"]


def test_a_missing_file_does_not_stop_the_others(tmp_path):
    status, lines = replay(tmp_path / "none.json", tmp_path, CASES[0], "--json")
    assert status == 1
    assert ["error" in json.loads(line) for line in lines] == [True, True, False]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_written_record_reads_back(path):
    record = records.read(path.read_bytes())
    assert records.read(json.dumps(record.as_json()).encode()) == record
    assert [record.rules.parse_move(move).as_record() for move in record.moves] == [*record.moves]


def test_a_reader_that_stops_early_causes_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "xmas", "replay", CASES[0]]
    with open(writing, "wb") as pipe:
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")
