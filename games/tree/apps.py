from django.apps import AppConfig


class TreeConfig(AppConfig):
    name = "games.tree"

    def ready(self) -> None:
        from games.jobs.signals import clock_set_back, outage_ended
        from games.players.signals import player_hours_changed
        from games.tables.kinds import register
        from games.tree import tasks
        from games.tree.kind import KIND

        register(KIND)
        outage_ended.connect(tasks.give_time_back)
        clock_set_back.connect(tasks.set_clocks_back)
        player_hours_changed.connect(tasks.look_again_at_reminders)
