"""Finding this site's links in what chat apps and people make of them."""

import re
from collections.abc import Callable
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path

from games.core.text import plain, without_trailing_punctuation

# A part of a route. Only a signed token has dots in it, and a slash always follows that.
SEGMENT = r"/[-_]*[^\W_][\w-]*(?:(?:\.[\w-]+)+(?=/))?"
PATH = re.compile(rf"(?P<stem>(?:{SEGMENT})*)(?P<suffix>\.[a-z]+)?/*(?P<rest>.*)", re.ASCII)
# The random part of a table's or a circle's link. `_` closes italics in chat apps.
SLUG = re.compile(r"(?<=/)([a-z2-9]{16}|[A-Z2-9]{16})_*(?=/|$)")


def _with_plain_slugs(path: str) -> str:
    return SLUG.sub(lambda found: found[1].lower(), path)


def meant_path(path: str) -> str | None:
    """The route in `path`, without the punctuation or words of the sentence that it stood in."""
    parts = PATH.match(plain(path))
    assert parts
    stem, suffix, rest = parts.groups("")
    if "/" in rest or (not stem and without_trailing_punctuation(suffix + rest)):
        return None
    paths = [_with_plain_slugs(stem) + end for end in (suffix, "/")]
    if stem.isupper():
        paths += [each.lower() for each in paths]
    return next(filter(is_valid_path, paths), None)


def path_in(message: str) -> str | None:
    """The first link to a page of this site in a pasted message. Its host is ignored."""
    for link in re.findall(r"(?<![/:])/(?!/)\S*", plain(message)):
        if (path := meant_path(urlsplit(link).path)) not in (None, "/"):
            return path
    return None


def mend_links(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that sends `/g/abc/)` or `/G/ABC/` on to `/g/abc/`."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 404 or request.method not in ("GET", "HEAD"):
            return response
        mangled = request.resolver_match is None or _with_plain_slugs(request.path) != request.path
        if mangled and (path := meant_path(request.path)):
            query = request.GET.urlencode()
            return HttpResponseRedirect(f"{path}?{query}" if query else path)
        return response

    return middleware
