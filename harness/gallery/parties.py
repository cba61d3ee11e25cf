"""Every page of a party, on a phone and on the big screen."""

TV = {"viewport": {"width": 1920, "height": 1080}, "has_touch": False, "is_mobile": False}
STAGING = """
    from datetime import timedelta
    from django.utils import timezone
    from games.parties import controls, door, returning, rounds, tablets
    from games.parties.models import Party
    from games.players.visitors import new_device
    from harness.parties import change, make_party, play_party, play_round

    me, host = make_player("Wendy"), make_player("Noel")
    names = "Bob Zoë Nan Poki Maximiliane-Charlotte 小明 Anna Anna Raj Olu Inés Tom Kit".split()
    others = [make_player(name) for name in names]
    more = [make_player(f"{name} {letter}.") for letter in "BK" for name in names]

    def stage(guests=others, **fields):
        teams = ["Sales", "Engineering", "Front desk"]
        party = make_party([me, *guests], teams, name="Office party", hands=1, rounds=2, **fields)
        Party.objects.filter(pk=party.pk).update(host=host, screen_host=host)
        return party

    parties = {name: stage() for name in ("break", "final", "over")}
    parties |= {"lobby": stage(others + more), "practice": stage(practice=True)}
    parties["own"] = door.open_party(me, playing=True, teams=["Red", "Green"], minutes=20)
    play_round(parties["break"])
    play_round(parties["final"])
    play_party(parties["over"])
    bob_again = door.join(parties["break"], make_player("Bob"))
    returning.claim(bob_again, door.guest_of(parties["break"], others[0]))
    parties["locked"], outsider = make_party(others[:3], name="Office party"), make_player("Zoë")
    change(parties["locked"], controls.lock_door)
    Party.objects.filter(pk=parties["locked"].pk).update(host=host)
    returning.claim_from_outside(parties["locked"], outsider, parties["locked"].guests.all()[1])
    tablet, child = new_device(make_player("Gran")), make_player("Kim")
    tablet.device.players.add(child)
    tablet.device.shared = True
    tablet.device.save()
    for name in ("lobby", "practice"):
        tablets.join_together(parties[name], [tablet.player, child], tablet.device)
    parties["off"] = make_party(0, name="Office party")
    change(parties["off"], rounds.finish)
    for name in ("final", "practice"):
        change(parties[name], controls.start)
    change(parties["final"], controls.pause)
    running = Party.objects.filter(ended_at=None)
    running.update(due_at=timezone.now() + timedelta(minutes=59))
    result = {name: party.get_absolute_url() for name, party in parties.items()}
    result |= {"me": token_for(me), "host": token_for(host), "tablet": tablet.token}
    result["outsider"] = token_for(outsider)
"""


def scenes(server, phones):
    at = server.run(STAGING)
    phone, stranger = phones(server.url, at["me"]), phones(server.url)
    # As at a party: on this computer's own address there would be no QR code.
    screen = phones(server.insecure_url, at["host"], **TV)
    hosts_phone = phones(server.url, at["host"])
    tablet = phones(server.url, at["tablet"])
    outsider = phones(server.url, at["outsider"])
    for name, page, path, shown in (
        ("party-new", stranger, "/parties/new/", "h1"),
        ("party-invitation", stranger, at["lobby"], "h1"),
        ("party-locked", stranger, at["locked"], "#shut"),
        ("party-asked-from-outside", outsider, at["locked"], "#asked"),
        ("party-options", hosts_phone, f"{at['lobby']}options/", "h1"),
        ("party-hosts-lobby", phone, at["own"], "#start"),
        ("party-lobby", phone, at["lobby"], "#mine .who"),
        ("party-table", phone, at["final"], "#table[data-phase=paused]"),
        ("party-break", phone, at["break"], "#mine .place"),
        ("party-claim", phone, f"{at['break']}claim/", "h1"),
        ("party-tablet-lobby", tablet, at["lobby"], "#partner .who"),
        ("party-tablet", tablet, at["practice"], ".end[data-phase]"),
        ("party-podium", phone, at["over"], "#praise"),
        ("party-results", phone, f"{at['over']}results/", "h1"),
        ("party-called-off", phone, at["off"], "h1"),
        ("party-history", phone, "/parties/", "h1"),
        ("party-screen-lobby", screen, f"{at['lobby']}screen/", ".guests"),
        ("party-screen-practice", screen, f"{at['practice']}screen/", "#headline"),
        ("party-screen-break", screen, f"{at['break']}screen/", ".leaders"),
        ("party-screen-final", screen, f"{at['final']}screen/", "#table[data-phase]"),
        ("party-screen-podium", screen, f"{at['over']}screen/", ".podium"),
    ):
        page.goto(path)
        page.wait_for_selector(shown)
        yield name, page
    hosts_phone.goto(f"{at['break']}screen/")
    hosts_phone.wait_for_selector("#headline")
    hosts_phone.click("#open-menu")
    hosts_phone.click("#controls summary")
    yield "party-controls", hosts_phone
    for page in (phone, stranger, screen, hosts_phone, tablet, outsider):
        page.context.close()
