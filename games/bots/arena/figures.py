"""A match's statistics: win rates with confidence intervals, time per move, and calibration."""

from collections import defaultdict
from math import sqrt
from statistics import fmean

from games.bots.arena.match import Match
from games.rules.fields import Json

Z = 1.959964  # 95%
BANDS = 5


def wilson(wins: int, games: int) -> tuple[float, float]:
    middle = (wins + Z * Z / 2) / (games + Z * Z)
    spread = Z * sqrt(wins * (games - wins) / games + Z * Z / 4) / (games + Z * Z)
    return max(0.0, middle - spread), min(1.0, middle + spread)


def figures(match: Match, games: list[Json]) -> Json:
    """Win rates and move times. A bot with several seats wins a game if any of them does."""
    winners = [match.seated(game["number"])[game["winner"]] for game in games]
    seconds = defaultdict(list)
    for game in games:
        bots = match.seated(game["number"])
        for move, took in zip(game["moves"], game["seconds"], strict=True):
            seconds[bots[move["seat"]]].append(took)
    return {
        "games": len(games),
        "seed": match.seed,
        "target": match.target,
        "turns": round(fmean(len(game["moves"]) for game in games), 1),
        "bots": [
            {
                "name": name,
                "seats": match.bots.count(name),
                **_rate(winners.count(name), len(games)),
                "seconds_per_move": round(fmean(seconds[name]), 6),
                "slowest_move": max(seconds[name]),
            }
            for name in dict.fromkeys(match.bots)
        ],
        "seats": [
            {"seat": seat, **_rate(sum(game["winner"] == seat for game in games), len(games))}
            for seat in range(len(match.bots))
        ],
    }


def calibration(forecasts: list[tuple[float, bool]], seats: int | list[int]) -> Json:
    """Compare forecasts with outcomes. The Brier score is their mean squared difference.

    `seats` is the number of players: in every game, or for each forecast.
    """
    sizes = [seats] * len(forecasts) if isinstance(seats, int) else seats
    even = [(1 / size, won) for size, (_, won) in zip(sizes, forecasts, strict=True)]
    bands = defaultdict(list)
    for chance, won in forecasts:
        bands[min(int(chance * BANDS), BANDS - 1)].append((chance, won))
    return {
        "forecasts": len(forecasts),
        "brier": _brier(forecasts),
        "brier_of_even_odds": _brier(even),
        "bands": [
            {
                "from": band / BANDS,
                "to": (band + 1) / BANDS,
                "forecasts": len(made),
                "predicted": round(fmean(chance for chance, _ in made), 4),
                "won": round(fmean(won for _, won in made), 4),
            }
            for band, made in sorted(bands.items())
        ],
    }


def calibration_in_words(checked: Json) -> list[str]:
    band = "{from:4.0%} to {to:4.0%} {forecasts:10}{predicted:12.1%}{won:8.1%}"
    return [
        "coach said    forecasts  on average     won",
        *(band.format(**each) for each in checked["bands"]),
        "Brier score {brier}; even odds get {brier_of_even_odds}".format(**checked),
    ]


def _brier(forecasts: list[tuple[float, bool]]) -> float | None:
    return round(fmean((p - won) ** 2 for p, won in forecasts), 4) if forecasts else None


def _rate(wins: int, games: int) -> Json:
    interval = [round(end, 4) for end in wilson(wins, games)]
    return {"wins": wins, "rate": round(wins / games, 4), "interval": interval}
