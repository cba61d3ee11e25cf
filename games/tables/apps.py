from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "games.tables"

    def ready(self) -> None:
        from games.players.names import after_rename
        from games.tables.namesakes import follow_name

        after_rename.append(follow_name)
