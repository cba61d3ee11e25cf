"""Twisted's reactor, on the fastest event loop there is. Import this before any of Daphne."""

import asyncio
import sys
from importlib import import_module
from typing import Any

from twisted.internet import asyncioreactor

try:
    from uvloop import new_event_loop
except ImportError:
    event_loop: asyncio.AbstractEventLoop = asyncio.SelectorEventLoop()
else:
    event_loop = new_event_loop()

if "twisted.internet.reactor" not in sys.modules:
    asyncioreactor.install(event_loop)
reactor: Any = import_module("twisted.internet.reactor")
