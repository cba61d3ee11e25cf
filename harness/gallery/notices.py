"""The inbox, the settings for notices, the question in a lobby, and the pages around them."""

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1"

SET_UP = """
from django.utils import timezone
from games.notices import routes
from games.notices.models import Event, Notice, Route
from games.players.visitors import new_device

nan = make_player("Nan", email="nan.notices@example.org", time_zone="Europe/London")
for event, title, body, read in [
    (Event.OVER, "Poki won Christmas Tree", "You came second, with 41 VP.", True),
    (Event.INVITED, "Wendy invites you to Christmas Tree", "", True),
    (Event.STAND_IN, "The elf played your turn", "Time ran out, so it took row 1 for you.", True),
    (Event.TURN, "Your turn in Christmas Tree", "Zoë took row 3.\\nMove by Friday, 18:30.", False),
]:
    Notice.objects.create(
        player=nan, event=event, key="gallery", title=title, body=body, path="/",
        read_at=timezone.now() if read else None,
    )
# No notice is sent on these: the rows above have no deliveries.
phone = new_device(nan).device
routes.add_browser(nan, phone, "https://push.invalid/x", {}, "Android · Chrome")
routes.set_webhook(nan, "https://chat.invalid/x", "Discord")
email = routes.of(nan)[0]
Route.objects.filter(pk=email.pk).update(
    trouble="refused", detail="550 Relaying denied", failed_at=timezone.now(), failures=1
)
bob = make_player("Bob")
lobby = make_lobby(players=("Wendy", bob)).get_absolute_url()
result = token_for(nan), token_for(bob), email.token, lobby
"""


def scenes(server, phones):
    nan, bob, unsubscribe, lobby = server.run(SET_UP)

    page = phones(server.url, nan)
    page.goto("/inbox/")
    yield "inbox", page
    page.goto("/settings/notices/")
    page.locator("[data-when]:visible").wait_for()
    yield "notice-settings", page
    page.goto(f"/unsubscribe/{unsubscribe}/")
    yield "unsubscribe", page
    page.get_by_role("button", name="Stop these e-mails").click()
    page.get_by_role("button", name="Switch them on again").wait_for()
    yield "unsubscribed", page
    page.goto("/unsubscribe/old/")
    yield "unsubscribe-old-link", page
    page.goto("/offline/")
    yield "offline", page
    page.context.close()

    page = phones(server.url, bob, user_agent=IPHONE)
    page.goto("/inbox/")
    yield "inbox-empty", page
    page.goto(lobby)
    page.get_by_text("Tell me on this iPhone").click()
    yield "ask-how-iphone", page
    page.goto("/settings/notices/")
    page.get_by_label("Webhook address").fill("not an address")
    page.get_by_role("button", name="Save the webhook").click()
    page.get_by_text("That is not a webhook address").wait_for()
    page.get_by_role("radio", name="Daily digest").check()
    yield "notice-settings-error", page
    page.context.close()
