"""Signing in and up."""

from typing import Any, cast

from allauth.account.adapter import get_adapter
from allauth.account.views import LoginView, SignupView
from django.db import IntegrityError
from django.http import HttpResponse
from django.shortcuts import render

from games.players.access import next_url
from games.players.accounts.forms import SignInForm, SignUpForm
from games.players.models import Player
from games.players.visitors import may_start_alone, players_here, visitor_of


class SignIn(LoginView):  # type: ignore[misc]
    form_class = SignInForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        me = visitor_of(self.request).player
        return {
            "form": context.get("form") or self.get_form(),
            "next": next_url(self.request),
            "may_sign_up": may_start_alone(self.request),
            "players": [player for player in players_here(self.request) if player != me],
        }


class SignUp(SignupView):  # type: ignore[misc]
    form_class = SignUpForm

    def guest(self) -> Player | None:
        """The guest who will get this account. None if the visitor chose "not me" (`?new`)."""
        player = visitor_of(self.request).player
        if player is None or not player.is_guest or "new" in self.request.GET:
            return None
        return player if self.request.POST.get("guest", str(player.pk)) == str(player.pk) else None

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "guest": self.guest()}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        form = context.get("form") or self.get_form()
        return {"form": form, "guest": form.guest, "next": next_url(self.request)}

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        try:
            return cast(HttpResponse, super().form_valid(form))
        except IntegrityError:  # another request took the username after validation
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return cast(HttpResponse, self.form_invalid(form))

    def closed(self) -> HttpResponse:
        return render(self.request, "account/signup_closed.html", status=403)
