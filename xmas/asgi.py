import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "xmas.settings")
django.setup(set_prefix=False)

from xmas.server.site import Site  # noqa: E402 - models load only after the set-up above

application = Site()
