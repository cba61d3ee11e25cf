from django.http import HttpRequest

from games.core.addresses import share_urls


def site(request: HttpRequest) -> dict[str, object]:
    # A function, which a template calls only if it shows the address.
    return {"site_url": lambda: share_urls(request)[0]}
