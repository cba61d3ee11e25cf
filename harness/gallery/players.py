from playwright.sync_api import expect


def _press(page, name, then):
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.get_by_text(then).first).to_be_visible()
    page.wait_for_load_state()


def scenes(server, phones):
    data = server.run("""
        from games.people.banning import ban
        from games.people.passwords import reset_path
        from games.players import sign_in_cards, codes
        from harness.people import PASSWORD, make_account, shared_token
        family = "the.whole.family@example.org"
        wendy = make_account("Wendy", "wendy_w", email=family, avatar="fox")
        nan, other = make_player("Nan", avatar="owl"), make_player("Nan", avatar="hare")
        ming = make_player("小明", avatar="penguin", email=family)
        ban(make_account("Grinch"))
        game = make_game(players=[wendy, nan, other])
        result = {
            "wendy": token_for(wendy), "nan": token_for(nan), "game": game.get_absolute_url(),
            "tablet": shared_token(wendy, nan, other, ming), "reset": reset_path(wendy.user),
            "card": sign_in_cards.token_of(sign_in_cards.issue(wendy)), "family": family,
            "code": codes.new_code(family, None), "password": PASSWORD,
        }
    """)
    stranger = phones(server.insecure_url)
    wendy, nan, tablet = (phones(server.insecure_url, data[k]) for k in ("wendy", "nan", "tablet"))
    for name, page, path in [
        ("sign-in", stranger, "/accounts/login/"),
        ("sign-up", stranger, "/accounts/signup/"),
        ("forgotten", stranger, "/accounts/password/reset/"),
        ("forgotten-done", stranger, "/accounts/password/reset/done/"),
        ("new-password", stranger, data["reset"]),
        ("old-link", stranger, "/accounts/password/reset/key/1/old/"),
        ("card-opened", stranger, f"/card/{data['card']}/"),
        ("card-revoked", stranger, "/card/revoked/"),
        ("settings-guest", nan, "/settings/"),
        ("sign-out-guest", nan, "/accounts/logout/"),
        ("card-none", nan, "/settings/card/"),
        ("card", wendy, "/settings/card/"),
        ("address", wendy, "/settings/email/"),
        ("change-password", wendy, "/accounts/password/change/"),
        ("other-devices", wendy, "/settings/devices/"),
        ("delete", wendy, "/settings/delete/"),
        ("settings-tablet", tablet, "/settings/"),
        ("who", tablet, data["game"]),
        ("add-player", tablet, "/who/add/"),
    ]:
        page.goto(path)
        yield name, page

    tablet.get_by_label("Your name").fill("Nan")
    _press(tablet, "Add me", "Is this you?")
    yield "namesake", tablet

    stranger.goto("/accounts/code/")
    yield "code-request", stranger
    stranger.get_by_label("E-mail address").fill(data["family"])
    _press(stranger, "Get a code", "If a player has confirmed")
    yield "code-entry", stranger
    stranger.get_by_label("Code", exact=True).fill(data["code"])
    _press(stranger, "Sign in", "Several players share")
    yield "code-who", stranger

    nan.goto("/settings/email/")
    nan.get_by_label("E-mail address").fill("nan@example.org")
    _press(nan, "Get a code to confirm it", "The code is in a message")
    nan.get_by_label("Code", exact=True).fill("wrong")
    _press(nan, "Confirm", "wrong or too old")
    yield "confirm-address-wrong-code", nan

    for name, login, then in [
        ("wrong-password", "nobody", "do not go together"),
        ("banned", "grinch", "has shut this account"),
        ("same-person", "wendy_w", "Are you also"),
    ]:
        nan.goto("/accounts/login/")
        nan.get_by_label("Username or e-mail address").fill(login)
        nan.get_by_label("Password").fill(data["password"])
        _press(nan, "Sign in", then)
        yield name, nan
