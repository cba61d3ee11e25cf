"""Whether a page can be used by everyone."""

from contextlib import contextmanager
from dataclasses import dataclass

from axe_playwright_python.base import AXE_SCRIPT

NARROWEST = {"width": 320, "height": 568}
# What the browsers of common phones leave for the page, with their bars showing.
PHONES = [{"width": w, "height": h} for w, h in ((375, 553), (360, 640), (390, 664))]
TABLET = {"width": 1024, "height": 690}
STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# A theme changes nothing but colours, and these are the rules that look at them.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# As a script of every new page, axe is sent and compiled once, and not again for each scene.
LOAD_AXE = f"window.loadAxe = function () {{\n{AXE_SCRIPT}\n}};"
FINISH_MOTION = """() => document.getAnimations().forEach((animation) => {
  if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
})"""
RUN_AXE = """async (runOnly) => {
  if (!window.axe) loadAxe();
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}"""
# A link inside a sentence is exempt, as in WCAG; a tick box is as large as its label.
SMALL_TARGETS = """() => [...document.querySelectorAll("a[href], button, input, select, summary")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }) && !each.closest("[inert]"))
  .filter((each) => !(each instanceof HTMLAnchorElement)
    || getComputedStyle(each).display !== "inline")
  .filter((each) => [each, ...(each.labels ?? [])].every((target) => {
    const { width, height } = target.getBoundingClientRect();
    return Math.min(width, height) < 43.5;
  }))
  .map((each) => each.outerHTML.slice(0, 160))"""
# A control is covered if a tap on its middle would land on something else, even after scrolling.
COVERED = """() => {
  const [left, top] = [scrollX, scrollY];
  const found = [...(document.querySelector("dialog[open]") ?? document)
    .querySelectorAll("a[href], button, input, select, summary")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .filter((each) => !each.closest(".visually-hidden, .skip-link"))
    .filter((each) => {
      each.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      return [...each.getClientRects()].every(({ x, y, width, height }) => {
        const hit = document.elementFromPoint(x + width / 2, y + height / 2);
        return !each.contains(hit) && !(each.disabled && hit?.contains(each))
          && hit?.closest("label")?.control !== each;
      });
    });
  scrollTo(left, top);
  return found.map((each) => each.outerHTML.slice(0, 160));
}"""
# A game in play is one screen.
TOO_TALL = """() => document.body.matches(".in-play")
  && document.documentElement.scrollHeight > innerHeight + 1"""
NEXT_FRAME = "() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))"
TOO_WIDE = "(width) => document.documentElement.scrollWidth > width"


@dataclass
class Findings:
    axe: list
    small_targets: list
    sideways: list
    hidden: list

    def all(self):
        small = [f"under 44 px: {target}" for target in self.small_targets]
        sideways = [f"scrolls sideways {when}" for when in self.sideways]
        return [*self.axe, *small, *sideways, *self.hidden]


@contextmanager
def shown(page, size=None, scheme=None):
    """The page at another size or in another theme, and afterwards as it was."""
    before = page.viewport_size
    if size:
        page.set_viewport_size(size)
    if scheme:
        page.emulate_media(color_scheme=scheme)
    page.evaluate(FINISH_MOTION)
    try:
        yield
    finally:
        if size:
            page.set_viewport_size(before)
        if scheme:
            page.emulate_media(color_scheme="light")


def _resize(page, size):
    page.set_viewport_size(size)
    page.evaluate(FINISH_MOTION)
    page.evaluate(NEXT_FRAME)


def axe_violations(page, rules=STANDARDS):
    if not page.evaluate("'loadAxe' in window"):
        page.add_init_script(LOAD_AXE)
        page.evaluate(f"() => {{ {LOAD_AXE} }}")
    page.evaluate(FINISH_MOTION)
    return page.evaluate(RUN_AXE, rules)


def _hidden_controls(page):
    """Controls that are covered, and boards that do not fit, on each phone and on a tablet."""
    found = []
    for size in (*PHONES, TABLET):
        _resize(page, size)
        where = "at {width}×{height}".format(**size)
        found += [f"covered {where}: {control}" for control in page.evaluate(COVERED)]
        if page.evaluate(TOO_TALL):
            found.append(f"the board does not fit {where}")
    return found


def inspect(page, dark_rules=STANDARDS):
    axe = axe_violations(page)
    with shown(page, scheme="dark"):
        axe += [f"dark {each}" for each in axe_violations(page, dark_rules)]
    small = page.evaluate(SMALL_TARGETS)
    # Drawing a page at a new size is slow, so it goes back to its own size only once.
    with shown(page, NARROWEST):
        page.evaluate(NEXT_FRAME)
        sideways = ["at 320 px"] if page.evaluate(TOO_WIDE, NARROWEST["width"]) else []
        hidden = _hidden_controls(page)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    page.evaluate(NEXT_FRAME)
    if page.evaluate(TOO_WIDE, page.viewport_size["width"]):
        sideways.append("with its text doubled")
    if page.locator("body.in-play").count():
        hidden += [f"covered with its text doubled: {each}" for each in page.evaluate(COVERED)]
    page.evaluate("document.documentElement.style.fontSize = ''")
    return Findings(axe, small, sideways, hidden)
