"""Keeps a learner to one running job, whichever servers their requests reach.

Servers that have a job for one owner stand in a line, and the first runs one job and leaves. A place lapses unless
it is renewed, so a server that dies or hangs holds nobody up for long.
"""

import secrets
import threading
from collections.abc import Hashable
from contextlib import suppress

from redis import RedisError

from fairladder.cluster.broker import Broker

_LAPSE_SECONDS = 4
_RENEW_SECONDS = 1

_JOIN = """
local line, place, seconds = KEYS[1], KEYS[2], ARGV[1]
redis.call('set', place, '', 'ex', seconds)
if not redis.call('lpos', line, place) then redis.call('rpush', line, place) end
redis.call('expire', line, seconds)
while redis.call('exists', redis.call('lindex', line, 0)) == 0 do redis.call('lpop', line) end
return redis.call('lindex', line, 0) == place
"""


class Turns:
    def __init__(self, url: str) -> None:
        self._broker, self._server = Broker(url), secrets.token_hex(8)
        self._join = self._broker.redis.register_script(_JOIN)
        self._owners: set[Hashable] = set()
        threading.Thread(target=self._renew, name="turns", daemon=True).start()

    def take(self, owner: Hashable) -> bool:
        """Joins the owner's line, and says whether this server is first. Ask again until it is, then `leave`."""
        self._owners.add(owner)
        try:
            return bool(self._join(self._keys(owner), [_LAPSE_SECONDS]))
        except RedisError:
            return True  # No code runs without the broker, and the job will say so.

    def leave(self, owner: Hashable) -> None:
        self._owners.discard(owner)
        line, place = self._keys(owner)
        with suppress(RedisError), self._broker.redis.pipeline() as leaving:
            leaving.lrem(line, 0, place)
            leaving.delete(place)
            leaving.execute()

    def close(self) -> None:
        self._broker.close()

    def _keys(self, owner: Hashable) -> tuple[str, str]:
        return self._broker.name("turns", str(owner)), self._broker.name("turns", str(owner), self._server)

    def _renew(self) -> None:
        while not self._broker.closed.wait(_RENEW_SECONDS):
            with suppress(RedisError), self._broker.redis.pipeline(transaction=False) as renewals:
                for owner in self._owners.copy():
                    for key in self._keys(owner):
                        renewals.expire(key, _LAPSE_SECONDS)
                renewals.execute()
