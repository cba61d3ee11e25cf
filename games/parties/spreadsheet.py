"""A party's results as CSV."""

import csv
import io

from games.parties.models import Party, Score
from games.standings.spreadsheet import without_formula


def results_csv(party: Party) -> str:
    rounds = range(1, (party.round or 0) + 1)
    scores = Score.objects.filter(table__party=party).values_list("guest", "table__round", "points")
    points = {(guest, number): each for guest, number, each in scores}
    text = io.StringIO()
    text.write("\N{BYTE ORDER MARK}")  # without it, Excel garbles Zoë
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(["place", "name", "team", "points", *(f"round_{n}" for n in rounds)])
    placed = party.guests.exclude(place=None).select_related("player", "team").order_by("place")
    for guest in placed:
        team = without_formula(guest.team.name) if guest.team else ""
        by_round = [points.get((guest.pk, number)) for number in rounds]
        writer.writerow([guest.place, without_formula(guest.name), team, guest.points, *by_round])
    return text.getvalue()
