"""A player's rows in the standings: merging, forgetting and exporting them."""

from django.db.models import Q

from games.core.downloads import ROWS
from games.players.models import Player
from games.rules.fields import Json
from games.standings import updating
from games.standings.models import SITE, Removal, own_board

TOTALS = (
    "rating", "rated_games", "games", "wins", "streak", "best_streak", "total_vp", "best_vp",
    "best_score", "median_ms", "bot_games", "bot_wins",
)  # fmt: skip


def merge(guest: Player, into: Player) -> None:
    """Call after the tables' merge, so that games are locked first, as when a game ends."""
    updating.merge(guest.pk, into.pk)
    settled = Q(circle__removals__player=into) | Q(circle__members=into)
    guest.removals.filter(settled).delete()
    guest.removals.update(player=into)
    into.removals.filter(circle__members=guest).delete()  # a member must stay on leaderboards


def forget(player: Player) -> None:
    """Delete only removals. Results stay, unnamed and unlisted, since others' ratings need them."""
    Removal.objects.filter(player=player).delete()


def lazy_export(player: Player) -> Json:
    results = player.results.select_related("game").prefetch_related("steps__circle")
    mine = Q(board__in=[SITE, own_board(player.pk)]) | Q(circle__isnull=False)
    standings = player.standings.filter(mine).select_related("circle")
    return {
        "results": (
            {
                "game": result.game.slug,
                "kind": result.kind,
                "ended_at": result.ended_at.isoformat(),
                "place": result.place,
                "vp": result.vp,
                "reactions_ms": result.reactions_ms,
                "unrated": result.unrated or None,
                "rated_last": result.rated_last,
                "ratings": [
                    {
                        "circle": step.circle.name if step.circle else None,
                        "rating": step.rating,
                        "change": step.change,
                    }
                    for step in result.steps.all()
                ],
            }
            for result in results.order_by("pk").iterator(ROWS)
        ),
        "leaderboards": [
            {
                "board": "circle" if row.circle else "site" if row.board == SITE else "own",
                "circle": row.circle.name if row.circle else None,
                "kind": row.kind,
                "season": row.season or None,
                **{name: getattr(row, name) for name in TOTALS},
            }
            for row in standings.order_by("board", "kind", "season")
        ],
    }
