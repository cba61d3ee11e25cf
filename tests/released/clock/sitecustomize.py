"""With this folder on PYTHONPATH, a Python process starts with its clock at RELEASED_NOW."""

import os
import sys
from datetime import datetime

sys.modules["pytest"] = None  # time_machine would import it, which doubles the time to start
import time_machine  # noqa: E402

del sys.modules["pytest"]
time_machine.travel(datetime.fromisoformat(os.environ["RELEASED_NOW"]).timestamp()).start()
