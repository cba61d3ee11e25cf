from playwright.sync_api import expect

from harness.journeys import host_table
from harness.people import PASSWORD, code_in
from harness.server import wait_for


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_guest_moves_to_another_device_by_a_code_and_makes_an_account(serve, phones, mailbox):
    server = serve(XMAS_SMTP_URL=mailbox.url)

    def enter_code(page, number, button):
        wait_for(lambda: len(mailbox.to("nan@example.org")) > number, "the code")
        text = mailbox.to("nan@example.org")[number].get_body(["plain"]).get_content()
        page.get_by_label("Code", exact=True).fill(code_in(text).lower())
        press(page, button)

    phone = phones(server.insecure_url, timezone_id="Asia/Taipei")
    table = host_table(phone, "tree", "Nan")
    phone.goto("/settings/")
    expect(phone.get_by_label("Time zone")).to_contain_text("Follow this device (Asia/Taipei)")
    phone.get_by_role("link", name="E-mail address").click()
    phone.get_by_label("E-mail address").fill("Nan@Example.org ")
    press(phone, "Get a code to confirm it")
    enter_code(phone, 0, "Confirm")
    expect(phone.locator(".messages")).to_contain_text("nan@example.org is confirmed.")

    laptop = phones(server.insecure_url, java_script_enabled=False)
    laptop.goto(table)
    laptop.get_by_role("banner").get_by_role("link", name="Sign in").click()
    laptop.get_by_role("link", name="Nan").click()
    laptop.get_by_role("link", name="Sign in with a code").click()
    laptop.get_by_label("E-mail address").fill("nan@example.org")
    press(laptop, "Get a code")
    enter_code(laptop, 1, "Sign in")
    expect(laptop.get_by_role("button", name="Start the game")).to_be_visible()

    laptop.goto(f"/accounts/signup/?next={table}")
    laptop.get_by_label("Username").fill("nan")
    laptop.get_by_label("Password", exact=True).fill(PASSWORD)
    laptop.get_by_label("Password, once more").fill(PASSWORD)
    press(laptop, "Make my account")
    expect(laptop.get_by_role("button", name="Start the game")).to_be_visible()
    phone.goto("/settings/")
    expect(phone.get_by_text("Signed in as nan")).to_be_visible()
