import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.contrib.auth.models import User

from games.people.passwords import password_changed


class Command(changepassword.Command):
    help = "Change an account's password, and remove its devices, card, address and webhook."

    def handle(self, *args: Any, **options: Any) -> str:
        done = super().handle(*args, **options)
        password_changed(User.objects.get(username=options["username"] or getpass.getuser()))
        return f"{done}. They are signed out, and any card, e-mail address or webhook is removed."
