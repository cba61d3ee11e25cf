"""Whether a page can be used by everyone."""

from contextlib import contextmanager
from dataclasses import dataclass

from axe_playwright_python.base import AXE_SCRIPT

NARROWEST = {"width": 320, "height": 568}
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
TOO_WIDE = "(width) => document.documentElement.scrollWidth > width"


@dataclass
class Findings:
    axe: list
    small_targets: list
    sideways: list

    def all(self):
        small = [f"under 44 px: {target}" for target in self.small_targets]
        return [*self.axe, *small, *(f"scrolls sideways {when}" for when in self.sideways)]


@contextmanager
def shown(page, size=None, scheme=None):
    """The page at another size or in another theme, and afterwards as it was."""
    before = page.viewport_size
    if size:
        page.set_viewport_size(size)
    page.emulate_media(color_scheme=scheme)
    page.evaluate(FINISH_MOTION)
    try:
        yield
    finally:
        page.set_viewport_size(before)
        page.emulate_media(color_scheme="light")


def axe_violations(page, rules=STANDARDS):
    if not page.evaluate("'loadAxe' in window"):
        page.add_init_script(LOAD_AXE)
        page.evaluate(f"() => {{ {LOAD_AXE} }}")
    page.evaluate(FINISH_MOTION)
    return page.evaluate(RUN_AXE, rules)


def inspect(page, dark_rules=STANDARDS):
    page.wait_for_load_state()
    axe = axe_violations(page)
    with shown(page, scheme="dark"):
        axe += [f"dark {each}" for each in axe_violations(page, dark_rules)]
    small = page.evaluate(SMALL_TARGETS)
    sideways = []
    with shown(page, NARROWEST):
        if page.evaluate(TOO_WIDE, NARROWEST["width"]):
            sideways.append("at 320 px")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    if page.evaluate(TOO_WIDE, page.viewport_size["width"]):
        sideways.append("with its text doubled")
    page.evaluate("document.documentElement.style.fontSize = ''")
    return Findings(axe, small, sideways)
