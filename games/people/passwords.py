"""Changing and resetting a password, which shuts out whoever knew the old one."""

from urllib.parse import urlencode

from allauth.account.forms import UserTokenForm, default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from games.core.text import plain_address
from games.notices.models import Carrier, Route
from games.notices.people import remove_routes
from games.people.leaving import cut_off
from games.players import codes, devices, mail
from games.players.access import next_url, player_required, url_then
from games.players.accounts.adapter import is_barred, player_of
from games.players.accounts.backend import guess_password, users_called
from games.players.accounts.forms import ChangePasswordForm, ForgottenForm, NewPasswordForm
from games.players.drawn_for import names_its_player
from games.players.models import Device, Player, SignInCard
from games.players.visitors import visitor_of


def reset_path(user: User) -> str:
    """A reset link's path. It expires in a day, on sign-in, or on a new password or e-mail."""
    key = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), key])


@transaction.atomic
def password_changed(user: User, keep: Device | None = None, keep_address: bool = False) -> None:
    """Revoke the sign-ins and notification routes that someone with the old password could add.

    An e-mail address can sign in by code, so it stays only if the player saw it and kept it.
    """
    if player := Player.objects.filter(user=user).first():
        cut_off(player, keep)
        remove_routes(player, keep)
        if player.email and not keep_address:
            codes.set_address(player, "")


def _save(request: HttpRequest, form: ChangePasswordForm | NewPasswordForm) -> None:
    form.save()
    password_changed(form.user, visitor_of(request).device, "remove_address" not in request.POST)


def _at_stake(user: User) -> dict[str, object]:
    """The card, webhook and address that a new password affects, for the page to warn about."""
    return {
        "card": SignInCard.objects.filter(player__user=user).exists(),
        "webhook": Route.objects.filter(player__user=user, carrier=Carrier.CHAT).exists(),
        "address": Player.objects.filter(user=user).values_list("email", flat=True).first(),
    }


@sensitive_post_parameters()
@player_required
def change(request: HttpRequest, player: Player) -> HttpResponse:
    user = player.user
    if user is None:
        return redirect("account_signup")
    form = ChangePasswordForm(data=request.POST if request.method == "POST" else None, user=user)
    if form.is_bound:
        guess_password(request, user.username, lambda: "oldpassword" not in form.errors)
    if form.is_valid():
        has_admin_session = request.user == user  # asked first, since the change would end it
        with transaction.atomic():
            _save(request, form)
            devices.sign_in(request, player)  # a copy of this device's cookie stops working too
        if has_admin_session:
            update_session_auth_hash(request, user)
        messages.success(request, _("Your password is changed."))
        return redirect("players:settings")
    return render(request, "account/password_change.html", {"form": form, **_at_stake(user)})


def forgotten(request: HttpRequest) -> HttpResponse:
    """The answer is the same whether or not there is such an account."""
    form = ForgottenForm(request.POST if request.method == "POST" else None)
    then = next_url(request)
    if not form.is_valid():
        return render(request, "account/password_reset.html", {"form": form, "next": then})
    login = form.cleaned_data["login"]
    mail.count_mail(request, plain_address(login))
    # Mail `Player.email`, since `User.email` may be unconfirmed and belong to a stranger.
    for user in users_called(login):
        if (player := getattr(user, "player", None)) and player.email and not is_barred(user):
            path = f"{reset_path(user)}?{urlencode({'next': then})}"
            mail.send_reset_link(player.email, user.username, path, player.site_url)
    return redirect(url_then("account_reset_password_done", then))


def forgotten_done(request: HttpRequest) -> HttpResponse:
    return render(request, "account/password_reset_done.html", {"next": next_url(request)})


@names_its_player
@never_cache
@sensitive_post_parameters()
def reset(request: HttpRequest, uidb36: str, key: str) -> HttpResponse:
    """Replaces allauth's view, which signs the current user out as soon as the link is opened."""
    link = UserTokenForm({"uidb36": uidb36, "key": key})
    if not link.is_valid() or is_barred(link.reset_user):
        return render(request, "account/password_reset_expired.html", status=404)
    user = link.reset_user
    form = NewPasswordForm(request.POST if request.method == "POST" else None, user=user)
    if form.is_valid():
        with transaction.atomic():
            _save(request, form)
        messages.success(request, _("Your password is changed."))
        return devices.welcome_back(request, player_of(request, user), next_url(request))
    context = {"form": form, "username": user.username, **_at_stake(user)}
    return render(request, "account/password_reset_from_key.html", context)
