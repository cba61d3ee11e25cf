import atexit
import os
import shutil
import tempfile

# Tests never touch the developer's own data, mail server or address.
os.environ["XMAS_DATA_DIR"] = tempfile.mkdtemp(prefix="xmas-tests-")
atexit.register(shutil.rmtree, os.environ["XMAS_DATA_DIR"], ignore_errors=True)
for name in ("XMAS_URL", "XMAS_SMTP_URL", "XMAS_INVITE_ONLY", "DATABASE_URL", "REDIS_URL"):
    os.environ.pop(name, None)
if url := os.environ.get("XMAS_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url

from xmas.settings import *  # noqa: E402, F403
from xmas.settings import DATA_DIR, DATABASES  # noqa: E402

os.environ.pop("DATABASE_URL", None)
if not url:
    # A file, because threads must meet the same locks as in a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
