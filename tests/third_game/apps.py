from django.apps import AppConfig


class PiesConfig(AppConfig):
    name = "tests.third_game"

    def ready(self):
        from games.tables.kinds import register
        from tests.third_game.kind import KIND

        register(KIND)
