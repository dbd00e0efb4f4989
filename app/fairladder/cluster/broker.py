"""What servers and workers agree on."""

import json
import threading
import time
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import msgpack
from celery import Celery
from redis import Redis

from fairladder_grader.results import Usage
from fairladder_grader.sandbox.jobs import Ending, Outcome, Stage
from fairladder_grader.sandbox.policy import Limits
from fairladder_grader.sandbox.stacks import library_versions

TASK = "fairladder.run"
_SOCKET_SECONDS = 5
_LOOK_SECONDS = 0.5

Message = dict[str, Any]


class GoneError(Exception):
    """The other side has stopped listening, or has been silent for too long."""


class Broker:
    def __init__(self, url: str) -> None:
        timeouts = {"socket_timeout": _SOCKET_SECONDS, "socket_connect_timeout": _SOCKET_SECONDS}
        self.redis = Redis.from_url(url, socket_keepalive=True, **timeouts)
        self.closed = threading.Event()
        """Once it is set, every wait for a message ends."""
        self.celery = Celery("fairladder", broker=url, set_as_current=False)
        self.celery.conf.update(
            task_default_queue="fairladder",
            task_ignore_result=True,
            task_publish_retry=False,
            broker_transport_options={"max_retries": 0, **timeouts},
            broker_connection_max_retries=None,
            broker_connection_retry_on_startup=True,
            # With a limit, one acknowledgement lost with the broker would fill it for good. A worker takes the next
            # name only when it has room, so it needs none.
            worker_prefetch_multiplier=0,
            worker_enable_remote_control=False,
            worker_hijack_root_logger=False,
            worker_redirect_stdouts=False,
        )
        # Channels are shared by all of a Redis's numbered databases, which may serve different installations.
        self._prefix = f"fairladder:{self.redis.get_connection_kwargs().get('db', 0)}:"

    def name(self, *parts: str) -> str:
        return self._prefix + ":".join(parts)

    def listeners(self, channel: str) -> int:
        return int(self.redis.pubsub_numsub(channel)[0][1])

    def announce_stack(self, stack: Mapping[str, str]) -> None:
        self.redis.set(self.name("stack"), json.dumps(stack), ex=60)

    def announced_stack(self) -> dict[str, str] | None:
        announced: Any = self.redis.get(self.name("stack"))
        return json.loads(announced) if announced else None

    def close(self) -> None:
        self.closed.set()
        self.celery.close()
        self.redis.close()


class Line:
    """One side of a talk about one job."""

    def __init__(self, broker: Broker, own: str, theirs: str) -> None:
        self._broker, self._theirs = broker, broker.name(theirs)
        self._inbox = broker.redis.pubsub()
        try:
            self._inbox.subscribe(broker.name(own))
            if not self._inbox.get_message(timeout=_SOCKET_SECONDS):  # Until this comes, a message could be missed.
                raise GoneError("the broker did not answer")
        except BaseException:
            self.close()
            raise

    def send(self, message: Message) -> None:
        if not self._broker.redis.publish(self._theirs, msgpack.packb(message)):
            raise GoneError("nobody is listening")

    def receive(self, seconds: float, watching: str | None = None) -> Message:
        """Gives up early when nobody listens on `watching`, which is the other side's channel unless given."""
        deadline, last_look = time.monotonic() + seconds, False
        while time.monotonic() < deadline:
            if self._broker.closed.is_set():
                raise GoneError("this side is stopping")
            if heard := self._inbox.get_message(timeout=_LOOK_SECONDS):
                if heard["type"] != "message":
                    raise GoneError("the connection to the broker was lost")
                message: Message = msgpack.unpackb(heard["data"])
                return message
            if last_look:
                raise GoneError("the other side has gone")
            last_look = not self._broker.listeners(watching or self._theirs)  # Its last words may be on their way.
        raise GoneError(f"nothing came for {seconds:g} seconds")

    def close(self) -> None:
        self._inbox.close()


def describe_stack(limits: Limits) -> dict[str, str]:
    """All that must be the same on a worker for it to give the verdicts that the server would."""
    versions = library_versions()
    versions["python"] = versions["python"].rpartition(".")[0]
    return versions | {f"the limit {name}": f"{value:g}" for name, value in asdict(limits).items()}


def stack_difference(ours: Mapping[str, str], servers: Mapping[str, str]) -> str:
    names = sorted(name for name in {*ours, *servers} if ours.get(name) != servers.get(name))
    return "; ".join(f"{name} is {ours.get(name)} here and {servers.get(name)} on the server" for name in names)


def pack_stage(stage: Stage | None) -> Any:
    return stage and (stage.request, stage.replies)


def unpack_stage(packed: Any) -> Stage | None:
    return Stage(*packed) if packed else None


def pack_outcome(outcome: Outcome) -> Message:
    return vars(outcome) | {"ending": outcome.ending.name, "usage": outcome.usage.model_dump()}


def unpack_outcome(packed: Message) -> Outcome:
    rest = {name: value for name, value in packed.items() if name not in ("ending", "usage")}
    return Outcome(Ending[packed["ending"]], usage=Usage(**packed["usage"]), **rest)
