"""How long a stop may take. Accepted attempts are on disk, so cutting one short loses none."""

import logging
import os
import threading
from collections.abc import Callable

log = logging.getLogger(__name__)

JOB_SECONDS = 10
"""Then jobs are given up, in time for their requests to be answered."""
REQUEST_SECONDS = 20
EXIT_SECONDS = 45
"""Then the process ends, whatever it is waiting for. The files in deploy/ give it longer than this."""


def after(seconds: float, action: Callable[[], object]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


def exit_in_time() -> None:
    def leave() -> None:
        log.error("Still not stopped after %g seconds, so ending now. Attempts stay queued.", EXIT_SECONDS)
        os._exit(1)

    after(EXIT_SECONDS, leave)
