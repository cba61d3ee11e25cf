from playwright.sync_api import expect

SET_UP = """
from django.contrib.auth.models import User
User.objects.create_superuser("operator", password="mince pies 25")
make_game(players=("Scrooge", "Bob"))
"""


def test_the_admin_works_under_the_content_security_policy(serve, phones):
    server = serve()
    server.run(SET_UP)
    page = phones(server.url, viewport={"width": 1200, "height": 800}, is_mobile=False)
    page.goto("/admin/")
    page.fill("#id_username", "operator")
    page.fill("#id_password", "mince pies 25")
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("link", name="Players", exact=True).last.click()
    page.get_by_role("row", name="Scrooge").get_by_role("checkbox").check()
    expect(page.locator(".action-counter").first).to_have_text("1 of 2 selected")
    page.locator("select[name=action]").first.select_option("ban")
    page.locator("button[name=index]").first.click()
    page.get_by_role("button", name="Ban").click()
    expect(page.get_by_role("row", name="Scrooge").get_by_alt_text("True")).to_be_visible()
    for path in ("tables/game/", "tables/game/1/change/", "auth/user/1/change/", "notices/route/"):
        assert page.goto(f"/admin/{path}").ok
