"""A party in real browsers, from its code to its podium."""

import re

from playwright.sync_api import expect

TV = {"viewport": {"width": 1280, "height": 720}, "has_touch": False, "is_mobile": False}
SMALL = {"viewport": {"width": 375, "height": 553}}
TIME_LEFT = re.compile(r"[0-3]:\d\d")

# Plays at every table that the phone is taken to, by pressing the page's own buttons.
AUTOPLAY = """setInterval(() => {
  const find = (selector) => document.querySelector(selector);
  if (!find("#hand") || !localStorage.playing) return;
  const { phase, tip } = find("#table").dataset;
  if (phase === "race" || tip === "four") return find("#token").click();
  const cards = [...document.querySelectorAll("#hand .card")];
  if (phase !== "passing" || cards.length < 4) return;
  const seat = Number(find(".ring > .mine").id.match(/\\d+/)[0]);
  const seats = find(".ring").children.length;
  const names = cards.map((card) => card.dataset.card);
  const worth = (name) => name % seats === seat ? names.filter((n) => n === name).length : 0;
  const spare = cards.reduce((a, b) => (worth(b.dataset.card) < worth(a.dataset.card) ? b : a));
  spare.closest("button").click();
}, 70)"""


def test_a_party_goes_from_its_code_to_its_podium_with_a_latecomer_and_a_restart(serve, phones):
    server = serve()
    screen = phones(server.insecure_url, **TV)
    screen.goto("/")
    screen.click("#host-party")
    screen.get_by_label("Begin with a practice hand").uncheck()
    screen.get_by_role("button", name="Open it as a big screen").click()
    code = screen.locator(".invite .join-code").first.inner_text()
    server.run("from games.parties.models import Party\nParty.objects.update(rounds=2, hands=1)")

    def arrive(name):
        phone = phones(server.insecure_url, **SMALL)
        phone.add_init_script(AUTOPLAY)
        phone.goto("/")
        phone.get_by_label("Have a code?").fill(code.lower())
        phone.get_by_role("button", name="Join").click()
        phone.get_by_label("Your name").fill(name)
        phone.get_by_role("button", name="Join the party").click()
        return phone

    def play(playing, *pages):
        for page in pages:
            page.evaluate("(playing) => localStorage.playing = playing", "1" if playing else "")

    guests = [arrive("Wendy"), arrive("Bob")]
    expect(screen.locator(".guests li")).to_have_text(["Bob", "Wendy"])
    guests[0].wait_for_selector("#mine .who")
    guests[0].evaluate("window.samePage = true")
    screen.click("#start")
    expect(guests[0].locator("#table")).to_have_attribute("data-phase", "passing")
    assert guests[0].evaluate("window.samePage")  # its table came without a page load
    expect(guests[0].locator(".bar .clock")).to_have_text(TIME_LEFT)
    late = arrive("Nan")
    expect(late.locator("#mine")).to_contain_text("You play from the next round.")
    play(True, *guests)
    expect(screen.locator(".leaders > li")).to_have_count(2, timeout=150_000)
    for page in guests:
        expect(page.locator("#mine .place")).to_contain_text("of 2")
    play(False, *guests)

    guests.append(late)
    for page in guests:  # nobody taps, so the break ends by itself
        expect(page.locator(".ring > li")).to_have_count(3, timeout=60_000)
        expect(page.locator("#table")).to_have_attribute("data-phase", "passing")
    expect(screen.locator(".ring > li")).to_have_count(3)
    expect(screen.locator(".bar .clock")).to_have_text(TIME_LEFT)
    expect(screen.locator(".card-number")).to_have_count(0)
    server.restart()
    play(True, *guests)

    expect(screen.locator(".podium > li")).to_have_count(3, timeout=200_000)
    places = sorted(page.locator("#mine .place").inner_text() for page in guests)
    assert places == ["Place 1 of 3", "Place 2 of 3", "Place 3 of 3"]
    for page in guests:
        expect(page.locator("#praise")).to_contain_text("You")
    points = (
        "from games.parties.models import Guest\nresult = [g.points for g in Guest.objects.all()]"
    )
    assert sum(server.run(points)) == 100 + 150  # the round before the restart counts
    assert "Every one matches" in server.command("verify")


def test_one_end_of_a_tablet_finishes_without_disturbing_the_other(serve, phones):
    server = serve()
    path = server.run("""
        from harness.parties import make_party
        result = make_party(6).get_absolute_url()
    """)
    tablet = phones(server.url, viewport={"width": 768, "height": 950})
    tablet.goto(f"{path}together/")
    tablet.get_by_label("Name 1").fill("Nan")
    tablet.get_by_label("Name 2").fill("Poki")
    tablet.get_by_role("button", name="Join the party").tap()
    expect(tablet.locator("#partner")).to_contain_text("Poki")
    steps = """
        from games.parties import controls, rounds, seating
        from games.parties.models import Party
        from harness.parties import change
        party = Party.objects.get()
        seating.seat = lambda guests, *_: [sorted(guests)[n::2] for n in (0, 1)]
        change(party, {})
    """
    server.run(steps.format("lambda p: (controls.start(p), controls.pause(p))"))
    expect(tablet.locator(".end[data-phase]")).to_have_count(2)
    tablet.evaluate("window.samePage = true")
    server.run(steps.format("lambda p: rounds.KIND.close(rounds.running_games(p)[0])"))
    expect(tablet.locator("#table .resting")).to_be_visible()
    assert tablet.evaluate("window.samePage")
    server.run(steps.format("rounds.finish"))
    expect(tablet.locator("#result")).to_be_visible()
