"""Chromium without what came in iOS 15.4. It shows our fallbacks, but no fault of Safari's."""

import re

# Each name is misspelt in pages, styles and scripts alike, so that the browser does not know it.
UNKNOWN = re.compile(r"(?<![\w-])dialog\b|(?<=:)(?:has|focus-visible)\b|(?<=\d)[sd]vh\b")
REMOVE_FROM_SCRIPTS = """
delete window.HTMLDialogElement;
delete window.structuredClone;
delete Object.hasOwn;
delete HTMLFormElement.prototype.requestSubmit;
for (const name of ["at", "findLast", "findLastIndex"]) delete Array.prototype[name];
delete String.prototype.at;
Object.defineProperty(SubmitEvent.prototype, "submitter", { value: null });
"""


def _misspell(route):
    response = route.fetch(max_redirects=0)
    if re.search("html|css|javascript", response.headers.get("content-type", "")):
        route.fulfill(response=response, body=UNKNOWN.sub(r"no\g<0>", response.text()))
    else:
        route.fulfill(response=response)


def as_old_safari(page):
    """Its context must block service workers. A page reached by a redirect is left as it is."""
    # Chromium takes a rewritten page for one from the internet, and would refuse its sockets.
    page.context.grant_permissions(["local-network-access"])
    page.add_init_script(REMOVE_FROM_SCRIPTS)
    page.route("**/*", _misspell)
    return page
