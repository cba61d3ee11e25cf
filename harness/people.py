"""Accounts, shared devices and the codes in e-mails, for tests."""

import re

from django.core import mail

from games.players.visitors import COOKIE, visitor_with
from harness.factories import make_player, token_for

PASSWORD = "mince pies at nine"


def make_account(name="Wendy", username=None, password=PASSWORD, **fields):
    player = make_player(name, account=True, **fields)
    player.user.username, player.user.email = username or name.lower(), player.email
    player.user.set_password(password)
    player.user.save()
    return player


def shared_token(first, *others):
    """The cookie of a device that remembers them all, and does not know who is holding it."""
    token = token_for(first)
    device = visitor_with({COOKIE: token}).device
    device.players.add(*others)
    device.shared = True
    device.save()
    return token


def playing(client):
    """Who a socket opened with this client's cookies would be."""
    return visitor_with({name: each.value for name, each in client.cookies.items()}).player


def sign_in(client, login="wendy", password=PASSWORD, **fields):
    return client.post("/accounts/login/", {"login": login, "password": password, **fields})


def code_in(text):
    return re.search(r"\b[A-Z]{4} [A-Z]{4}\b", text)[0]


def last_code():
    return code_in(mail.outbox[-1].body)
