"""The real site, with a few more routes that let a test see inside the server."""

from xmas.settings import *  # noqa: F403

ROOT_URLCONF = "tests.hosting.probe.urls"
MIDDLEWARE = ["tests.hosting.probe.settings.say_port", *MIDDLEWARE]  # noqa: F405


def say_port(get_response):
    def middleware(request):
        response = get_response(request)
        response["X-Probe-Port"] = request.META["SERVER_PORT"]
        return response

    return middleware
