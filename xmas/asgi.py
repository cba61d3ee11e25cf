import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "xmas.settings")
django.setup(set_prefix=False)

from xmas.web.site import Site  # noqa: E402 - models load only after the set-up above

application = Site()
