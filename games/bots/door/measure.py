"""Print how simulated players fare on chosen deals, and on deals taken as they come."""

from argparse import ArgumentParser
from collections.abc import Iterable
from random import Random
from statistics import fmean

from games.bots.door.deals import LEVELS, choose_deal
from games.bots.door.players import child, rule_of_thumb, thoughtful
from games.bots.door.search import solve
from games.rules.tree import door


def figures(seeds: Iterable[str], players: int) -> dict[str, float]:
    """Means over the deals. These players have other dice than the ones who chose the deals."""
    dice, rows = Random(0), []
    for position in map(door.start, seeds):
        best, thumb = solve(position).best, rule_of_thumb(position)
        for _player in range(players):
            thought = thoughtful(position, dice)
            stars = door.stars_for(max(child(position, dice)), best)
            rows.append(
                {
                    "best": best,
                    "rule of thumb": thumb,
                    "rule of thumb reaches the best": thumb == best,
                    "thoughtful, in one try": thought[0] == best,
                    "thoughtful, in three": best in thought,
                    "thoughtful, stars": door.stars_for(max(thought), best),
                    "child, a star or more": stars >= 1,
                    "child, two or more": stars >= 2,
                }
            )
    return {name: round(fmean(row[name] for row in rows), 3) for name in rows[0]}


def main() -> None:
    parser = ArgumentParser(prog="python -m games.bots.door.measure", description=__doc__)
    parser.add_argument("--deals", type=int, default=40, help="for each level")
    parser.add_argument("--players", type=int, default=25, help="of each kind, for each deal")
    options = parser.parse_args()
    secrets = [f"final-{number}" for number in range(options.deals)]
    print("unchosen", figures(secrets, options.players))
    for level in LEVELS:
        seeds = [choose_deal(secret, level).seed for secret in secrets]
        print(level, figures(seeds, options.players))


if __name__ == "__main__":
    main()
