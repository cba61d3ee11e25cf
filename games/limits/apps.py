from django.apps import AppConfig


class LimitsConfig(AppConfig):
    name = "games.limits"

    def ready(self) -> None:
        from games.jobs.signals import clock_set_back
        from games.limits.tasks import follow_clock_back

        clock_set_back.connect(follow_clock_back)
