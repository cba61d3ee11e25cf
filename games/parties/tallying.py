"""Keeping a party's scores, in the transaction that stores each hand of Rush.

That transaction has locked the game, so nothing here may lock the party.
"""

from collections.abc import Sequence

from games.parties import scoring
from games.parties.models import PartyTable, Score
from games.rules.fields import Json
from games.rules.rush import Position
from games.rush.live.interface import FinishedHand
from games.tables.models import Game


def table_scores(position: Position) -> list[tuple[int | None, int, int | None]]:
    """Each seat's party points, lead and rank."""
    score = position.score
    assert score
    if not score.finished:
        return [(None, 0, None)] * len(score.points)
    order = [*score.ranked(position.playing), *reversed(position.out)]
    ranks = [order.index(seat) + 1 for seat in range(len(order))]
    points, leads = scoring.party_points(score.points), scoring.leads(score.points)
    return list(zip(points, leads, ranks, strict=True))


def count_hand(game: Game, hand: FinishedHand, **kwargs: object) -> None:
    if not game.run_from:
        return
    scores = list(Score.objects.filter(table__game=game).order_by("seat__number"))
    last = hand.moves[-1]
    grabs = [move["seat"] for move in hand.moves if move["do"] == "grab"]
    by_elf = {move["seat"] for move in hand.moves if move.get("stand_in")}
    acts = (move for move in hand.moves if move["do"] in ("pass", "grab"))
    in_person = {move["seat"] for move in acts if not move.get("stand_in")}
    in_person |= hand.reactions_ms.keys()
    for seat, (score, now) in enumerate(zip(scores, table_scores(hand.after), strict=True)):
        score.points, score.lead, score.rank = now
        if last["do"] in ("grab", "timeout"):  # any other ending abandons the hand
            score.fours += seat == grabs[0]
            score.tokens += seat in grabs
        score.present = seat in in_person or (score.present and seat not in by_elf)
        score.save(update_fields=["points", "lead", "rank", "fours", "tokens", "present"])
    note_race(game, last.get("race", ()))


def note_race(game: Game, race: Sequence[Json], **kwargs: object) -> None:
    """Keep the table's closest finish for points: for the second token, or for the last one."""
    if not game.run_from or len(race) < 2:
        return
    for faster, slower in (race[:2], race[-2:]):
        if faster["ms"] is None or slower["ms"] is None:
            continue
        if (margin := slower["ms"] - faster["ms"]) > 0:
            PartyTable.objects.filter(game=game).exclude(closest_ms__lte=margin).update(
                closest_ms=margin, closest_seats=[faster["seat"], slower["seat"]]
            )
