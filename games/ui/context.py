from django.http import HttpRequest
from django.utils.functional import lazy

from games.ui.addresses import share_urls


def site(request: HttpRequest) -> dict[str, object]:
    return {"site_url": lazy(lambda: share_urls(request)[0], str)()}
