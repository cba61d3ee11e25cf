from playwright.sync_api import expect

from harness.journeys import host_table, join_table, start_table


def test_a_lobby_stays_current_for_everyone_even_across_a_restart(serve, phones):
    server = serve()
    wendy, bob, poki = (phones(server.insecure_url) for _ in range(3))
    path = host_table(wendy, "tree", "Wendy")
    poki.goto("/")
    poki.get_by_label("Have a code?").fill(wendy.locator(".join-code").first.inner_text().lower())
    poki.get_by_role("button", name="Join").click()
    poki.get_by_label("Your name").fill("Po")

    server.restart()
    join_table(bob, path, "Bob")
    expect(wendy.locator(".seats li")).to_have_count(2)
    expect(poki.locator(".seats li")).to_have_count(2)
    expect(poki.get_by_label("Your name")).to_have_value("Po")

    bob.get_by_label("Your message").fill("Hello!")
    bob.keyboard.press("Enter")
    expect(wendy.locator(".chat-line")).to_contain_text("Hello!")
    expect(bob.get_by_label("Your message")).to_be_focused()
    expect(bob.get_by_label("Your message")).to_have_value("")

    assert bob.evaluate("scrollY") > 0
    start_table(wendy)
    expect(bob.locator("#lobby-seats")).to_have_count(0)
    for page in (wendy, bob):
        page.wait_for_load_state()
        expect(page.locator("#table")).to_be_in_viewport(ratio=1)
        assert page.evaluate("scrollY") == 0
    expect(poki.get_by_role("link", name="I already have a seat")).to_be_visible()
    expect(wendy.locator("#chat-unread")).to_have_text("1")
    expect(bob.locator("#chat-unread")).to_be_hidden()
