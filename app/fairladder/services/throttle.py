"""Limits on how often something may be tried."""

import hashlib
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal
from weakref import WeakValueDictionary

from fairladder.services.errors import BusyError, RefusedError

Limit = tuple[str, *tuple[str, ...]]
"""A rate, then the key that it is counted under."""


class Throttle:
    """Counts are shared through the broker, if there is one. While it is down, each server keeps its own."""

    def __init__(self, broker_url: str | None, *, enabled: bool) -> None:
        from limits.storage import MemoryStorage, RedisStorage  # Slow to import, and no start needs it.
        from limits.strategies import MovingWindowRateLimiter

        self._enabled = enabled
        self._lock = threading.Lock()
        self._guessers: WeakValueDictionary[Limit, threading.Lock] = WeakValueDictionary()
        self._own = self._shared = MovingWindowRateLimiter(MemoryStorage())
        if broker_url:
            storage = RedisStorage(broker_url, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1)
            self._shared = MovingWindowRateLimiter(storage)

    def hit(self, rate: str, *key: str, message: str) -> None:
        """Counts one try under `key`, or refuses it. `rate` reads like "10/15 minutes"."""
        if self._enabled and not self._ask("hit", rate, *key):
            raise BusyError(message, self._seconds_until_free(rate, *key))

    @contextmanager
    def failures(self, failure: type[RefusedError], *limits: Limit, message: str) -> Iterator[None]:
        """Refuses while any limit is used up. Only a block that raises `failure` counts, against all of them.

        Blocks under the same first limit take turns, or guesses sent at once would all be let in before one counted.
        """
        with self._lock:
            turn = self._guessers.setdefault(limits[0], threading.Lock())
        with turn:
            if full := [limit for limit in limits if not self._ask("test", *limit)]:
                raise BusyError(message, max(self._seconds_until_free(*limit) for limit in full))
            try:
                yield
            except failure:
                for limit in limits if self._enabled else ():
                    self._ask("hit", *limit)
                raise

    def clear(self, rate: str, *key: str) -> None:
        self._ask("clear", rate, *key)

    def _seconds_until_free(self, rate: str, *key: str) -> int:
        free_at: float = self._ask("get_window_stats", rate, *key).reset_time
        return max(math.ceil(free_at - time.time()), 1)

    def _ask(self, method: Literal["hit", "test", "clear", "get_window_stats"], rate: str, *key: str) -> Any:
        from limits import parse
        from limits.errors import StorageError

        name = hashlib.sha256(repr(key).encode(errors="replace")).hexdigest()[:32]  # Keys hold logins and addresses.
        try:
            return getattr(self._shared, method)(parse(rate), name)
        except StorageError:
            return getattr(self._own, method)(parse(rate), name)
