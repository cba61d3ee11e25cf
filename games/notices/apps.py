from django.apps import AppConfig
from django.core.checks import register


class NoticesConfig(AppConfig):
    name = "games.notices"

    def ready(self) -> None:
        from games.notices.checks import check_settings
        from games.notices.routes import switch_mail_on
        from games.players.signals import address_confirmed

        register(check_settings)
        address_confirmed.connect(switch_mail_on)
