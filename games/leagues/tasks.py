from datetime import timedelta

from games.jobs.queue import task
from games.leagues import rounds
from games.leagues.models import League


@task("leagues.advance", lane="slow")
def advance(league_id: int) -> None:
    rounds.advance(league_id)


@task("leagues.check", lane="slow", every=timedelta(minutes=1))
def check() -> None:
    """Each league gets a job of its own, so that a fault in one stops no other."""
    for league in League.objects.filter(ended_at=None):
        if rounds.needs_advancing(league):
            advance.schedule(f"league:{league.pk}", league_id=league.pk)
