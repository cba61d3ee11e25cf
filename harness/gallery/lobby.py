from playwright.sync_api import expect

from harness.journeys import host_table, join_table


def scenes(server, phones):
    data = server.run("""
        from games.tables import seat_links
        wendy = make_player("Wendy")
        game = make_game(players=[wendy, "Nan", "小明"])
        make_game(players=[wendy, "Zoë"], bots=["elf"])
        make_lobby(players=["Poki"], listed=True)
        nan = game.seats.get(player__name="Nan")
        result = {"token": token_for(wendy), "slug": game.slug, "key": seat_links.give(nan, wendy)}
    """)
    stranger, host = phones(server.insecure_url), phones(server.insecure_url, data["token"])
    seats = f"/g/{data['slug']}/seats/"
    for name, page, path in [
        ("home-stranger", stranger, "/"),
        ("home-player", host, "/"),
        ("wrong-code", stranger, "/join/?code=XXXXX"),
        ("new-tree", stranger, "/new/tree/"),
        ("new-rush", stranger, "/new/rush/"),
        ("open-seat-link", stranger, f"/seat/{data['key']}/"),
        ("spent-seat-link", stranger, "/seat/spent/"),
        ("find-seat", stranger, seats),
        ("seat-links", host, seats),
    ]:
        page.goto(path)
        yield name, page
    host.get_by_role("button", name="Make a link").last.click()
    expect(host.locator("#seat-link")).to_be_visible()
    yield "seat-link-given", host

    yield from _returning(server, phones)

    for kind in ("tree", "rush"):
        path = host_table(host, kind, "Wendy")
        stranger.goto(path)
        yield f"invitation-{kind}", stranger
        join_table(stranger, path, "Bob")
        host.locator("button[name=level]").first.click()
        stranger.get_by_label("Your message").fill("Merry Christmas, everyone!")
        stranger.get_by_role("button", name="Send", exact=True).click()
        expect(host.locator(".chat-line")).to_have_count(1)
        expect(stranger.locator(".seats li")).to_have_count(3)
        yield f"lobby-{kind}-host", host
        yield f"lobby-{kind}-guest", stranger
        host.goto(f"{path}options/")
        yield f"options-{kind}", host

    stranger.goto("/nowhere/")
    yield "not-found", stranger
    for _guess in range(60):
        stranger.request.get(f"{server.url}/join/?code=XXXXX")
    assert stranger.goto("/join/?code=XXXXX").status == 429
    yield "too-often", stranger


def _returning(server, phones):
    data = server.run("""
        from games.lobby import starting
        from games.players.personal_links import path_for
        from games.tables import link_requests
        nan, bob = make_player("Nan", email="nan@example.org"), make_player("Bob")
        lobby = make_lobby(players=["Wendy", bob])
        starting.invite(lobby, [nan], lobby.host)
        link_requests.ask(lobby.seats.get(player=bob))
        path = lobby.get_absolute_url()
        result = {"path": path, "link": path_for(nan, path), "host": token_for(lobby.host)}
    """)
    page, host = phones(server.insecure_url), phones(server.insecure_url, data["host"])
    host.goto(data["path"])
    yield "link-asked-for", host
    page.goto(data["path"])
    page.locator("#id_name").fill("Nan")
    page.get_by_role("button", name="Sit down").click()
    expect(page.get_by_role("heading", name="Is this you?")).to_be_visible()
    yield "is-this-you", page
    page.get_by_role("link", name="That’s me").click()
    expect(page.get_by_role("heading", name="Hello, Nan")).to_be_visible()
    yield "way-in", page
    page.goto(data["link"])
    yield "continue-as", page
    page.get_by_role("button", name="Continue as Nan").click()
    page.get_by_role("link", name="Seat links").click()
    expect(page.get_by_role("heading", name="Seat links")).to_be_visible()
    yield "seat-links-by-link", page
    page.get_by_role("button", name="Shut the links").click()
    expect(page.get_by_role("heading", name="Shut this browser out too?")).to_be_visible()
    yield "shut-links", page
