from django.apps import AppConfig
from django.core.checks import register


class NoticesConfig(AppConfig):
    name = "games.notices"

    def ready(self) -> None:
        from games.notices.checks import check_settings

        register(check_settings)
