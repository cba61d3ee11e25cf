"""Fitting the coach's calibration to journals of `xmas arena --calibrate`, and checking it.

python -m games.bots.arena.fitting fit JOURNAL...     # rewrites coach/calibration.json
python -m games.bots.arena.fitting check JOURNAL...   # one table for all their games
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from games.bots.arena import journal
from games.bots.arena.figures import calibration, calibration_in_words
from games.bots.arena.match import Estimate, stored_estimates
from games.bots.coach.calibration import WEIGHTS, calibrated, inputs, predict

NEWTON_STEPS = 8
RIDGE = 0.1  # only differences between bots can be known, so this holds their mean at 0

Example = tuple[dict[str, float], bool]


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """Logistic regression, by Newton's method."""
    weights = dict.fromkeys(sorted({name for found, _ in examples for name in found}), 0.0)
    index = {name: at for at, name in enumerate(weights)}
    for _ in range(NEWTON_STEPS):
        # Each row holds one row of the Hessian, and then the gradient.
        rows = [
            [*(RIDGE * (other == name) for other in weights), -RIDGE * weight]
            for name, weight in weights.items()
        ]
        for found, won in examples:
            chance = predict(found, weights)
            for name, value in found.items():
                row = rows[index[name]]
                row[-1] += (won - chance) * value
                for other, its_value in found.items():
                    row[index[other]] += chance * (1 - chance) * value * its_value
        for name, step in zip(index, _solve(rows), strict=True):
            weights[name] += step
    return {name: round(weight, 3) for name, weight in weights.items()}


def _solve(rows: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    for at in range(len(rows)):
        pivot = [value / rows[at][at] for value in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[-1] for row in rows]


def estimates_in(paths: Iterable[Path]) -> Iterator[Estimate]:
    for path in paths:
        match = journal.match_of(path)
        for game in journal.games_in(path, match).values():
            yield from stored_estimates(match, game)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description="Fit or check the coach's calibration.")
    parser.add_argument("do", choices=("fit", "check"))
    parser.add_argument("journals", nargs="+", type=Path)
    options = parser.parse_args(arguments)
    try:
        made = list(estimates_in(options.journals))
    except (journal.JournalError, OSError) as error:
        parser.error(str(error))
    if not made:
        parser.error("these journals hold no forecasts: run xmas arena with --calibrate")
    if options.do == "fit":
        weights = fit([(inputs(each.chance, each.view, each.bots), each.won) for each in made])
        WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
    else:
        said = [(calibrated(each.chance, each.view, each.bots), each.won) for each in made]
        seats = [len(each.bots) for each in made]
        print("\n".join(calibration_in_words(calibration(said, seats))))


if __name__ == "__main__":
    main()
