"""Whether this data folder's keys are the ones that the database has been used with."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.db import connection

from games.jobs.models import KeyPrint
from games.notices.carriers import push
from xmas.config.environment import SetupError


def register() -> None:
    """Record this folder's keys as the site's, unless the database has a record already."""
    _make_push_key()
    KeyPrint.objects.get_or_create(pk=1, defaults={"digest": _digest()})


def accept() -> None:
    _make_push_key()
    KeyPrint.objects.update_or_create(pk=1, defaults={"digest": _digest()})


def are_foreign() -> bool:
    if KeyPrint._meta.db_table not in connection.introspection.table_names():
        return False  # `xmas backup` does not migrate
    return KeyPrint.objects.exclude(digest=_digest()).exists()


def warning() -> str:
    return (
        f"Warning: the keys in {settings.KEYS_DIR} are not this site's, so sign-in cards, codes "
        "and push will fail. Copy `keys` from the first server or a backup, or if they are lost "
        "for good, run `xmas acceptkeys`."
    )


def _push_key() -> Path:
    return Path(settings.KEYS_DIR, "push.pem")


def _make_push_key() -> None:
    """Create the push key at start-up, so that copies of the data folder all have the same one."""
    try:
        with suppress(OSError):  # if it cannot be saved, the rest of the site still works
            push.public_key()
    except ValueError:
        raise SetupError(
            f"{_push_key()} is damaged. Restore it, or delete it to have a new key made."
        ) from None


def _digest() -> str:
    digest = sha256(settings.SECRET_KEY.encode())
    with suppress(OSError):
        digest.update(b"".join(_push_key().read_bytes().split()))  # a copy's line ends may differ
    return digest.hexdigest()
