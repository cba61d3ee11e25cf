from xmas.settings import *  # noqa: F403

INSTALLED_APPS = [*INSTALLED_APPS, "tests.third_game"]  # noqa: F405
