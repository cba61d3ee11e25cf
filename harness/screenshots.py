"""Draw every page and phase into screenshots/, at several sizes and in the dark theme."""

from argparse import ArgumentParser

from harness import gallery
from harness.access import NEXT_FRAME, PHONES, TABLET, shown
from harness.server import ROOT
from harness.tour import new_site

LOOKS = {
    "phone": (PHONES[0], "light"),
    "dark": (PHONES[1], "dark"),
    "sideways": ({"width": 667, "height": 330}, "light"),
    "tablet": (TABLET, "light"),
    "desktop": ({"width": 1280, "height": 800}, "light"),
    "tv": ({"width": 1920, "height": 1080}, "light"),
}


def main():
    parser = ArgumentParser(prog="scripts/screenshots", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=gallery.GALLERIES, default=gallery.GALLERIES)
    parser.add_argument("--looks", nargs="+", choices=LOOKS, default=list(LOOKS))
    options = parser.parse_args()
    for name in options.only:
        with new_site() as (server, phones):
            for scene, page in gallery.scenes(name, server, phones):
                for look in options.looks:
                    with shown(page, *LOOKS[look]):
                        page.evaluate(NEXT_FRAME)
                        path = ROOT / "screenshots" / look / f"{name}-{scene}.png"
                        page.screenshot(path=path, full_page=True)
                print(f"{name}-{scene}", flush=True)


if __name__ == "__main__":
    main()
