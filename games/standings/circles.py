"""Founding, joining and running a circle."""

from collections.abc import Iterable

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from games.notices.mentions import mention
from games.notices.models import Event
from games.notices.outbox import Words, notify
from games.players.models import Circle, Player, new_slug
from games.standings.models import Removal
from games.standings.roster import members_of


class CircleError(Exception):
    """An action on a circle was refused. The message is shown to the player."""


def counts_in(circle: Circle, player_ids: Iterable[int | None]) -> bool:
    """Whether a game with these players and host counts in the circle: one must be a member."""
    return members_of(circle).filter(pk__in=[pk for pk in player_ids if pk]).exists()


@transaction.atomic
def create(owner: Player, name: str) -> Circle:
    circle = Circle.objects.create(name=name, owner=owner, time_zone=owner.time_zone)
    circle.members.add(owner)
    return circle


def _lock(circle: Circle) -> Circle:
    # With `no_key`, a game that is ending can still point its results at the circle.
    return Circle.objects.select_for_update(no_key=True).get(pk=circle.pk)


def is_kept_out(circle: Circle, player: Player) -> bool:
    """Whether the owner removed this player, and the circle's link has not changed since."""
    return circle.removals.filter(player=player, invitation=circle.invitation).exists()


@transaction.atomic
def add(circle: Circle, player: Player, by: Player) -> None:
    """A member adds someone else. Only the owner can undo a removal."""
    circle = _lock(circle)
    if circle.owner_id == by.pk:
        circle.removals.filter(player=player).delete()
    elif is_kept_out(circle, player):
        refusal = _("%(name)s was removed from this circle. Ask its owner for a new link.")
        raise CircleError(refusal % {"name": player})
    join(circle, player)


@transaction.atomic
def join(circle: Circle, player: Player) -> None:
    """Joining twice changes nothing."""
    circle = _lock(circle)
    if is_kept_out(circle, player):
        raise CircleError(_("You were removed from this circle. Ask its owner for a new link."))
    circle.removals.filter(player=player).delete()
    circle.members.add(player)
    if circle.owner.has_gone:  # they were banned while there was nobody to hand it to
        hand_over(circle, player)


@transaction.atomic
def leave(circle: Circle, player: Player) -> None:
    """Leave a circle, deleting it if nobody else is in it. Its games stay in players' history."""
    circle = _lock(circle)
    if circle.owner_id != player.pk:
        circle.members.remove(player)
    elif members_of(circle).exclude(pk=player.pk).exists():
        raise CircleError(_("Hand the circle over to another member before you leave."))
    else:
        circle.delete()


@transaction.atomic
def remove(circle: Circle, player: Player) -> None:
    """Take a member, or anyone else who has played in it, off the circle's pages."""
    circle = _lock(circle)
    if circle.owner_id == player.pk:
        raise CircleError(_("Hand the circle over to another member before you leave."))
    if members_of(circle).filter(pk=player.pk).exists():
        _tell_removed(circle, player)
    circle.members.remove(player)
    Removal.objects.update_or_create(
        circle=circle, player=player, defaults={"invitation": circle.invitation}
    )


def _tell_removed(circle: Circle, player: Player) -> None:
    def words() -> Words:
        names = {"name": mention(circle.owner), "circle": circle.name}
        title = _("%(name)s removed you from the circle %(circle)s") % names
        return Words(title, _("Your own games stay in your history."))

    notify(player, Event.REMOVED, f"circle:{circle.pk}", reverse("standings:circles"), words)


@transaction.atomic
def hand_over(circle: Circle, heir: Player) -> None:
    circle = _lock(circle)
    if not members_of(circle).filter(pk=heir.pk).exists():
        raise CircleError(_("Only a member can own the circle."))
    if circle.owner_id != heir.pk:
        tell_heir(circle, heir, None if circle.owner.has_gone else circle.owner)
    circle.owner = heir
    circle.save(update_fields=["owner"])


def tell_heir(circle: Circle, heir: Player, giver: Player | None = None) -> None:
    """Tell a circle's new owner. There is no `giver` if the last owner was deleted or banned."""

    def words() -> Words:
        title = _("You now own the circle %(circle)s") % {"circle": circle.name}
        if giver:
            return Words(title, _("%(name)s handed it over to you.") % {"name": mention(giver)})
        return Words(title, _("Its last owner is no longer on this site."))

    path = reverse("standings:members", args=[circle.slug])
    notify(heir, Event.OWNER, f"circle:{circle.pk}", path, words)


def renew_link(circle: Circle) -> None:
    circle.invitation = new_slug()
    circle.save(update_fields=["invitation"])
