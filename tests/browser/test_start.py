from playwright.sync_api import expect


def test_the_site_starts_and_draws_its_home_page(serve, phones):
    server = serve()
    token = server.run("result = token_for(make_player('Zoë'))")
    page = phones(server.url, token)
    page.goto("/")
    expect(page.get_by_role("link", name="Xmas")).to_be_visible()
