from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from xmas.server import banner, start


class Command(createsuperuser.Command):
    help = "Migrate, then make an account for the admin, which is at /admin/ on the site."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        start.migrate()
        if options["verbosity"]:  # lets the operator see if this is not the server's database
            self.stdout.write(banner.where_data_is())
        super().handle(*args, **options)
        if options["verbosity"]:
            self.stdout.write("Sign in at /admin/ on the site.")
