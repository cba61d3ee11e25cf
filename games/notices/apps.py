from django.apps import AppConfig
from django.core.checks import register


class NoticesConfig(AppConfig):
    name = "games.notices"

    def ready(self) -> None:
        from games.jobs.signals import clock_set_back
        from games.notices.checks import check_settings
        from games.notices.mentions import follow_name
        from games.notices.routes import switch_mail_on
        from games.notices.tasks import follow_clock_back
        from games.players.signals import address_confirmed, player_renamed

        register(check_settings)
        address_confirmed.connect(switch_mail_on)
        player_renamed.connect(follow_name)
        clock_set_back.connect(follow_clock_back)
