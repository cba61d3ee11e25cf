from django.apps import AppConfig


class RushConfig(AppConfig):
    name = "games.rush"

    def ready(self) -> None:
        from games.core.signals import server_stopping
        from games.jobs.signals import clock_set_back
        from games.rush.hosting.leases import follow_clock_back
        from games.rush.hosting.registry import shut_down
        from games.rush.kind import KIND
        from games.tables.kinds import register

        register(KIND)
        server_stopping.connect(shut_down)
        clock_set_back.connect(follow_clock_back)
