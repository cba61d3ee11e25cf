from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "games.tables"

    def ready(self) -> None:
        from games.players.signals import player_renamed
        from games.tables.namesakes import follow_name

        player_renamed.connect(follow_name)
