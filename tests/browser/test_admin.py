from playwright.sync_api import expect

from harness.phones import scrolls_sideways

SET_UP = """
from django.contrib.auth.models import User
User.objects.create_superuser("operator", password="mince pies 25")
game = make_game(players=("Scrooge", make_player("Bob", account=True)))
game.chat.create(seat=game.seats.first(), text="Humbug")
"""


def signed_in(serve, phones, **options):
    server = serve()
    server.run(SET_UP)
    page = phones(server.url, **options)
    page.goto("/admin/")
    page.fill("#id_username", "operator")
    page.fill("#id_password", "mince pies 25")
    page.get_by_role("button", name="Log in").click()
    return page


def test_the_admin_works_under_the_content_security_policy(serve, phones):
    page = signed_in(serve, phones, viewport={"width": 1200, "height": 800}, is_mobile=False)
    page.get_by_role("link", name="Players", exact=True).last.click()
    page.get_by_role("row", name="Scrooge").get_by_role("checkbox").check()
    expect(page.locator(".action-counter").first).to_have_text("1 of 2 selected")
    page.locator("select[name=action]").first.select_option("ban")
    page.locator("button[name=index]").first.click()
    page.get_by_role("button", name="Ban").click()
    expect(page.get_by_role("row", name="Scrooge")).to_contain_text("Banned")
    for path in ("tables/game/", "tables/game/1/change/", "auth/user/1/change/", "notices/route/"):
        assert page.goto(f"/admin/{path}").ok


def test_each_task_is_done_on_a_phone_from_the_rows_own_page(serve, phones):
    page = signed_in(serve, phones)

    def open_row(section, row):
        page.goto("/admin/")
        page.get_by_role("heading").get_by_role("link", name=section).click()
        page.get_by_role("link", name=row).click()

    open_row("Players", "Scrooge")
    page.get_by_label("Name").fill("Ebenezer")
    page.keyboard.press("Enter")
    expect(page.get_by_role("row", name="Ebenezer")).to_contain_text("Guest")

    open_row("Players", "Bob")
    page.get_by_role("button", name="reset the password").click()
    assert "/password/reset/" in page.get_by_label("Bob").input_value()
    assert not scrolls_sideways(page)

    for section, row, button in (("Chat", "Humbug", "Remove"), ("Games", "Tree 1", "Close")):
        open_row(section, row)
        page.get_by_role("button", name=button).click()
        expect(page.get_by_role("link", name="Cancel")).to_be_visible()
        page.get_by_role("button", name=button).click()
        expect(page.locator(".messagelist")).to_contain_text(row)
    expect(page.get_by_role("row", name="Tree 1")).to_contain_text("Closed without a result")
