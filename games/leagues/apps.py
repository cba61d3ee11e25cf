from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "games.leagues"
    player_data = "games.leagues.people"

    def ready(self) -> None:
        from games.core.sections import add_section
        from games.demo.signals import demo_filling
        from games.jobs.signals import outage_ended
        from games.leagues import demo, honours, rounds, store, verify
        from games.standings.signals import seasons_wanted, verifying
        from games.tables.signals import locking_games

        for page in ("home", "circle", "people", "yearbook", "game"):
            add_section(page, f"leagues/_{page}.html")
        demo_filling.connect(demo.fill)
        locking_games.connect(store.lock_before_games)
        outage_ended.connect(rounds.absorb_outage)
        seasons_wanted.connect(honours.years_of)
        verifying.connect(verify.faults)
