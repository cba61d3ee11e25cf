"""The system's limit on open files. Every socket counts, and a Mac allows only 256 at first."""

import logging
import os
import sys
from functools import cache

logger = logging.getLogger(__name__)

WANTED = 10_240 if sys.platform == "darwin" else 65_536  # macOS may refuse more
NEARLY_ALL = 0.8

if sys.platform == "win32":  # which has no such limit

    def raise_limit() -> None: ...

    def check() -> None: ...

else:
    import resource

    def raise_limit() -> None:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = WANTED if hard == resource.RLIM_INFINITY else min(WANTED, hard)
        if soft != resource.RLIM_INFINITY and soft < most:
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))

    def check() -> None:
        """Warn if few files are left. A new file gets the lowest free number, which counts them."""
        limit, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        try:
            os.close(in_use := os.open(os.devnull, os.O_RDONLY))
        except OSError:
            in_use = limit
        if 0 < limit * NEARLY_ALL <= in_use:
            _warn(limit)


@cache  # once
def _warn(limit: int) -> None:
    logger.warning(
        "Xmas is near its limit of %d open files, beyond which players cannot connect. Raise the "
        "hard limit (`ulimit -Hn`, or LimitNOFILE under systemd), then restart.",
        limit,
    )
