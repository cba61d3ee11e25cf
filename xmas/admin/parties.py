from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.parties import rounds, store
from games.parties.models import Party
from xmas.admin.base import DiscreetAdmin, action


@admin.register(Party)
class PartyAdmin(DiscreetAdmin):
    title = _("Parties")
    purpose = _("Find a party by its name, its code or its host, and end it.")
    fields = list_display = ("__str__", "stage", "host", "created_at")
    list_select_related = ("host",)
    list_filter = ("stage",)
    ordering = ("-pk",)
    search_fields = ("name", "=slug", "=code", "host__name")
    actions = ("end",)

    @action(
        _("End the party"),
        _("The party will end now. Finished hands count."),
        Q(ended_at=None),
    )
    def end(self, request: HttpRequest, parties: QuerySet[Party]) -> None:
        for each in parties:
            with transaction.atomic():
                party = store.lock(each.pk)
                if party.ended_at is None:
                    self.log_change(request, party, "Ended.")
                    rounds.finish(party)
                    store.save(party)
