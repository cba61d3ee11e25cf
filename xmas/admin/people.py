from typing import Any

from allauth.account.admin import EmailAddress  # by way of the module that registers it
from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from games.core.addresses import share_urls
from games.people import banning, passwords
from games.players import names
from games.players.models import NAME_LENGTH, Player
from games.players.visitors import visitor_of
from xmas.admin.base import DiscreetAdmin, action


class RenameForm(forms.ModelForm):  # type: ignore[type-arg]
    name = names.LineField(label=_("Name"), max_length=NAME_LENGTH)


@admin.register(Player)
class PlayerAdmin(DiscreetAdmin):
    title = _("Players")
    purpose = _("Rename or ban someone, or reset their password.")
    fields = list_display = ("name", "status", "user", "email", "seen_at", "created_at")
    editable = ("name",)
    form = RenameForm
    list_filter = ("banned",)
    list_select_related = ("user",)
    search_fields = ("name", "email", "user__username")
    actions = ("ban", "unban", "reset_password")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.filter(deleted=False)

    @admin.display(description=_("Status"))
    def status(self, player: Player) -> str:
        """Shown as text, since Django would draw a red cross beside everyone who is not banned."""
        if player.banned:
            return str(_("Banned"))
        return str(_("Guest") if player.is_guest else _("Account"))

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            names.rename(obj, obj.name)

    @action(
        _("Ban"),
        _("They will be signed out, and will leave their unfinished games for good."),
        among=Q(banned=False),
    )
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        if staff := players.filter(user__is_staff=True).first():
            refusal = _("%(name)s can use the admin. Take that away first, under Users.")
            self.message_user(request, refusal % {"name": staff}, "error")
            return HttpResponseRedirect(request.get_full_path())
        for player in players:
            banning.ban(player)
            self.log_change(request, player, "Banned.")
        return None

    @action(_("Lift the ban"), among=Q(banned=True))
    def unban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            banning.unban(player)
            self.log_change(request, player, "Lifted the ban.")

    @action(_("Make a link to reset the password"))
    def reset_password(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse:
        links = [(player, self._reset_link(request, player)) for player in players]
        context = {"title": _("Links to reset a password"), "links": links}
        return TemplateResponse(
            request, "admin/reset_links.html", self.admin_site.each_context(request) | context
        )

    def _reset_link(self, request: HttpRequest, player: Player) -> str:
        user = player.user
        if not user or player.banned:
            return ""
        if user.is_staff and not request.user.has_perm("auth.change_user"):
            return ""  # or a moderator could make themselves the operator
        self.log_change(request, player, "Made a link to reset the password.")
        return share_urls(request)[0] + passwords.reset_path(user)


admin.site.unregister([User, EmailAddress])


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    # Unticking it looks like a ban, but revokes no device, card or code.
    readonly_fields = ("is_active",)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # that would leave its player behind as a guest, still signed in

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        response = super().user_change_password(request, id, form_url)
        if request.method == "POST" and response.status_code == 302:
            passwords.password_changed(User.objects.get(pk=id))
        return response


@admin.site.admin_view
def change_own_password(request: HttpRequest) -> HttpResponse:
    """Django's password page, plus revoking the operator's other devices and sign-in card."""
    response = admin.site.password_change(request)
    if request.method == "POST" and response.status_code == 302:
        user = User.objects.get(username=request.user.get_username())
        passwords.password_changed(user, keep=visitor_of(request).device)
    return response
