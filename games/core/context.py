from django.http import HttpRequest

from games.core.addresses import share_urls


def site(request: HttpRequest) -> dict[str, object]:
    # A callable, so that the URL is worked out only if a template shows it.
    return {"site_url": lambda: share_urls(request)[0]}
