"""The next game for the same people, and for latecomers who asked to be in it."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.lobby import seating, starting
from games.players.models import Player
from games.standings.circles import counts_in
from games.tables import invitations
from games.tables.errors import TableError
from games.tables.kinds import KINDS
from games.tables.models import Game, Seat, Status
from games.tables.store import lock
from games.tables.updates import announce


@transaction.atomic
def wait_for_next(game: Game, player: Player) -> None:
    game = lock(game.pk)
    if invitations.takes_latecomers(game) and not game.seats.filter(player=player).exists():
        game.invitations.get_or_create(player=player)
        announce(game)


@transaction.atomic
def rematch(old: Game, player: Player) -> Game:
    """Seat the player in the rematch, opening it if need be. Simultaneous taps open only one."""
    old = lock(old.pk)
    if old.run_from:
        raise TableError(_("A party’s games have no rematch."))
    if not old.has_ended:
        raise TableError(_("This game is not over yet."))
    seats = {seat.player_id: seat for seat in old.seats.all()}
    runs_the_screen = player.pk == old.host_id and player.pk not in seats
    game = Game.objects.filter(rematch_of=old).first()
    if game is None:
        if player.pk not in seats and not runs_the_screen:
            raise TableError(_("Only players at this table can do that."))
        game = _open(old, player)
    if game.status == Status.LOBBY and not runs_the_screen:
        seat = game.seats.filter(player=player).first()
        if seat is None:
            starting.take_seat(game, player)
        else:
            starting.return_to(seat)
        starting.start_if_all_there(game)
    announce(old)
    return game


def _open(old: Game, by: Player) -> Game:
    seats = list(old.seats.all())
    screen_is_host = not old.host.has_gone and all(seat.player != old.host for seat in seats)
    latecomers = [each.player for each in old.invitations.select_related("player")]
    # Whoever left a live game has gone from the room. Leaving a game by turn is only resigning.
    left = [seat for seat in seats if seat.conduct == Seat.Conduct.LEFT and seat.player != by]
    stayed = [seat for seat in seats if seat not in left] if KINDS[old.kind].live else seats
    people = [*(seat.player for seat in stayed if seat.player), *latecomers]
    people = [player for player in people if not player.has_gone]
    in_circle = old.circle and counts_in(old.circle, (player.pk for player in (by, *people)))
    form = KINDS[old.kind].options_form
    chosen = {*form.base_fields, *form.IMPLIED}
    game = starting.open_lobby(
        old.kind,
        old.host if screen_is_host else by,
        seated=False,
        rematch_of=old,
        rules_version=old.rules_version,
        circle=old.circle if in_circle else None,
        option=None if old.option == old.rules.default_option(len(seats)) else old.option,
        settings={name: value for name, value in old.settings.items() if name in chosen},
    )
    old.invitations.all().delete()
    for player in people:
        if player != by:
            invitations.invite(game, player, by)
    room = max(old.rules.seats[-1] - len(people), 0)
    # In the order in which they first sat down, so that namesakes keep their numbers.
    for seat in old.seats.exclude(bot="").order_by("pk")[:room]:
        seating.add_bot(game, seat.bot, like=seat)
    return game
