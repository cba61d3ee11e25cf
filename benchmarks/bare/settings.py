from xmas.settings import *  # noqa: F403
from xmas.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.bare"]
