from django.apps import AppConfig


class CalendarConfig(AppConfig):
    name = "games.calendar"
    player_data = "games.calendar.people"

    def ready(self) -> None:
        from games.calendar import champions, demo, notices, verify
        from games.core.sections import add_section
        from games.demo.signals import demo_filling
        from games.jobs.signals import outage_ended
        from games.standings.signals import seasons_wanted, verifying

        for page in ("home", "circle", "yearbook"):
            add_section(page, f"calendar/_{page}.html")
        demo_filling.connect(demo.fill)
        outage_ended.connect(notices.withdraw_stale)
        seasons_wanted.connect(champions.years_of)
        verifying.connect(verify.faults)
