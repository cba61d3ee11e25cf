"""The site's settings, with a script at the top of each page that keeps its errors.

WebKit's driver can neither read the console nor run a script before a page's own.

If `sessionStorage.leaveFor` holds an address, the next page is left for it before its modules run.
"""

from django.http import HttpResponse

from xmas.settings import *  # noqa: F403
from xmas.settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, f"{__name__}.keep_script_errors"]
SCRIPT = r"""{
  const note = (error) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\n`);
  note("");
  const href = sessionStorage.leaveFor;
  if (href) {
    delete sessionStorage.leaveFor;
    const link = Object.assign(document.createElement("a"), { href });
    document.addEventListener("readystatechange", () => link.click(), { once: true });
  } else {
    // Only here, because leaving early cancels downloads, and each of those is an error.
    addEventListener("error", ({ message, target }) => note(message ?? target.outerHTML), true);
  }
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => note(`blocked ${blockedURI}`));
}"""


def keep_script_errors(get_response):
    def middleware(request):
        if request.path == "/errors.js":
            return HttpResponse(SCRIPT, content_type="text/javascript")
        response = get_response(request)
        if not response.streaming:
            script = b'<head><script src="/errors.js"></script>'
            response.content = response.content.replace(b"<head>", script, 1)
        return response

    return middleware
