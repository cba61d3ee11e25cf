from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "games.tables"

    def ready(self) -> None:
        from games.players.signals import personal_links_revoked, player_renamed, watching_chosen
        from games.tables.namesakes import follow_name
        from games.tables.seat_keys import drop_personal, revoke_personal

        player_renamed.connect(follow_name)
        personal_links_revoked.connect(revoke_personal)
        watching_chosen.connect(drop_personal)
