"""Starts the server, says where it is, and stops it in good order."""

import gc
import secrets
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from fairladder.logs import start_logging
from fairladder.services import stopping
from fairladder.services.accounts import setup_link
from fairladder.services.erasure import SCRUB_SECONDS, scrub_if_due
from fairladder.services.errors import InvalidError
from fairladder.services.expiry import EXPIRY_SECONDS, expire
from fairladder.services.installation import Installation
from fairladder.services.lti.grade_return import start_grade_return
from fairladder.services.regrading import resume_previews
from fairladder.services.sweeper import SWEEP_SECONDS, Sweeper
from fairladder.services.written.proposals import start_proposing
from fairladder.settings import is_loopback
from fairladder.web.app import create_app


class _Server(uvicorn.Server):
    """Stops in a bounded time, even when a worker or a job hangs."""

    def __init__(self, config: uvicorn.Config, site: Installation) -> None:
        super().__init__(config)
        self._site = site
        self._giving_up: threading.Timer | None = None

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        stopping.exit_in_time()
        self._giving_up = stopping.after(stopping.JOB_SECONDS, self._give_up_jobs)
        await super().shutdown(sockets)

    def finish_jobs(self) -> None:
        self._site.scheduler.close()
        if self._giving_up:
            self._giving_up.cancel()
            self._giving_up.join()

    def _give_up_jobs(self) -> None:
        self._site.scheduler.stop()
        self._site.sandbox.close()


def serve(site: Installation, say: Callable[[str], None]) -> None:
    start_logging(site.settings.log_level)
    settings, solo_key = site.settings, None
    if reason := site.sandbox.unconfined_reason:
        solo_key = secrets.token_urlsafe(24)
        settings.public_url = None
        settings.host = settings.host if is_loopback(settings.host) else "127.0.0.1"
        say(f"Solo mode: code cannot be confined here, because {reason}.")
        say("Code runs with your own rights, so the server listens on loopback only and serves only this link.")
    listener = _listen(settings.host, settings.port)
    settings.port = listener.getsockname()[1]
    site.sandbox.warm()
    config = uvicorn.Config(
        create_app(site, solo_key),
        log_config=None,
        access_log=False,
        server_header=False,
        ws="none",
        lifespan="off",
        timeout_graceful_shutdown=stopping.REQUEST_SECONDS,
    )
    sweeper = Sweeper(site)
    sweeper.sweep(alone=not site.is_shared)
    site.every(SWEEP_SECONDS, sweeper.sweep)
    expire(site)
    site.every(EXPIRY_SECONDS, lambda: expire(site))
    site.every(SCRUB_SECONDS, lambda: scrub_if_due(site))
    resume_previews(site)
    start_proposing(site)
    start_grade_return(site)
    gc.freeze()  # What is loaded by now lives as long as the server, so collections need not visit it.
    gc.enable()
    sys.setswitchinterval(0.001)  # A page waits for the interpreter after each of its queries.
    say(f"Fairladder is ready at {settings.address}/" + (f"?key={solo_key}" if solo_key else ""))
    say(f"Data is in {site.database}. Press Ctrl+C to stop.")
    if setup := setup_link(site):
        after = ", after the one above" if solo_key else ""
        say(f"To teach a course, become the administrator with this one-time link{after}: {settings.address}{setup}")
    if settings.guests == "auto" and not settings.is_private:
        say("Other machines can reach this server, so guests cannot run code. FAIRLADDER_GUESTS=on lets them.")
    # uvicorn raises the signal again once it has drained. As an exception, it lets running jobs finish too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server = _Server(config, site)
    with suppress(KeyboardInterrupt):
        server.run([listener])
    server.finish_jobs()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        raise InvalidError(f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port.") from error
