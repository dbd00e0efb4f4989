"""One Fairladder: its settings, database, rungs and sandbox. Every service takes it as its first argument."""

import hmac
import logging
import secrets
import threading
from collections.abc import Callable
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

from sqlalchemy import select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from fairladder import paths
from fairladder.curriculum import AnyRung, Curriculum, CurriculumError, Rung
from fairladder.db.id_marks import raise_id_marks
from fairladder.db.migrate import NewerDatabaseError, migrate
from fairladder.db.models import OPEN_COURSE, Assignment, Course, Secret
from fairladder.services.errors import InvalidError, NotFoundError
from fairladder.services.feedback.coach import Coach
from fairladder.services.generated_cohorts import GeneratedCohorts
from fairladder.services.hidden_cohorts import CourseCohorts
from fairladder.services.machine import limits_of, local_sandbox, new_scheduler
from fairladder.services.scheduler import Scheduler
from fairladder.services.storage import open_database
from fairladder.services.throttle import Throttle
from fairladder.settings import Settings
from fairladder_grader.sandbox.jobs import Runners
from fairladder_grader.sandbox.stacks import library_versions

if TYPE_CHECKING:
    from fairladder.services.metrics import Metrics

log = logging.getLogger(__name__)


class Installation:
    def __init__(self, settings: Settings, *, with_rungs: bool = True, serving: bool = False) -> None:
        """Without rungs the ladder is empty, for a command that is only about accounts."""
        self.settings = settings
        self.limits = limits_of(settings)
        self.has_been_ready = False
        """Whether a server has yet found that it could grade."""
        self._closing = threading.Event()
        try:
            self.curriculum = Curriculum.load([paths.EXERCISES, *settings.exercises] if with_rungs else [])
            self.database = open_database(settings)
            if serving:  # Before anything is read, which a restore could otherwise replace.
                self.database.claim_for_serving()
            migrate(self.database)
        except (CurriculumError, NewerDatabaseError) as error:
            raise InvalidError(str(error)) from error
        except (OSError, DBAPIError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            place = "the database" if settings.database_url else f"the data folder {settings.data_dir}"
            raise InvalidError(f"Cannot use {place}: {cause}") from error
        with self.database.write() as session:
            self._secret = _load_secret(session)
            _assign_new_rungs(session, self.curriculum)
        self.course_cohorts = CourseCohorts(self.database)
        self.generated = GeneratedCohorts(self.sign, self.database, lambda: self.sandbox)

    @cached_property
    def sandbox(self) -> Runners:
        """Opened on first use, as many commands run no code. A server opens it before it starts its threads."""
        if self._broker_url is None:
            return local_sandbox(self.settings)
        from fairladder.cluster.remote import RemoteSandbox

        return RemoteSandbox(self._broker_url, self.limits)

    @cached_property
    def scheduler(self) -> Scheduler:
        return new_scheduler(self.settings, local=self._broker_url is None)

    @property
    def _broker_url(self) -> str | None:
        return self.settings.broker_url.get_secret_value() if self.settings.broker_url else None

    @property
    def is_shared(self) -> bool:
        """Whether other servers may be using the same database."""
        return self.database.path is None

    @cached_property
    def coach(self) -> Coach:
        return Coach(self.sandbox)

    @cached_property
    def metrics(self) -> "Metrics":
        from fairladder.services.metrics import Metrics

        return Metrics(self.database, self.curriculum.rungs)

    @cached_property
    def throttle(self) -> Throttle:
        return Throttle(self._broker_url, enabled=self.settings.rate_limits)

    @cached_property
    def libraries(self) -> dict[str, str]:
        """The versions that graded an attempt."""
        return library_versions()

    def every(self, seconds: float, chore: Callable[[], object]) -> None:
        """Does a chore again and again in the background, through any failure, until `close`."""

        def repeat() -> None:
            failing = False
            while not self._closing.wait(seconds):
                try:
                    chore()
                    failing = False
                except Exception:
                    if not (failing or self._closing.is_set()):
                        log.exception("A chore failed. It is tried again, with no more said until it has worked.")
                    failing = True

        threading.Thread(target=repeat, name="chore", daemon=True).start()

    def sign(self, *parts: object) -> bytes:
        """Bytes that only this installation can derive. The first part names the purpose."""
        return hmac.digest(self._secret, repr(parts).encode(), "sha256")

    def rung(self, slug: str) -> AnyRung:
        if slug not in self.curriculum.rungs:
            raise NotFoundError(f"There is no such rung. The rungs are: {', '.join(self.curriculum.rungs)}.")
        return self.curriculum.rungs[slug]

    def code_rung(self, slug: str) -> Rung:
        if not isinstance(rung := self.rung(slug), Rung):
            raise InvalidError(f"“{rung.title}” is a written rung: it has no code to run and no cohorts.")
        return rung

    def close(self) -> None:
        self._closing.set()
        for name in ("scheduler", "sandbox", "database"):
            if opened := vars(self).get(name):
                opened.close()


def _load_secret(session: Session) -> bytes:
    secret = session.get(Secret, "installation")
    if secret is None:
        session.add(secret := Secret(name="installation", value=secrets.token_bytes(32)))
        session.add(Course(id=OPEN_COURSE, name="Open course", answers="after_pass", late_percent=0))
        session.flush()
        raise_id_marks(session.connection(), {})  # PostgreSQL does not notice a row that brings its own id.
    return secret.value


def _assign_new_rungs(session: Session, curriculum: Curriculum) -> None:
    """For no points, so that installing a module changes nobody's total."""
    assigned = set(session.execute(select(Assignment.course_id, Assignment.rung)))
    wanted = product(session.scalars(select(Course.id)).all(), curriculum.rungs)
    session.add_all(Assignment(course_id=at, rung=slug, points=0) for at, slug in wanted if (at, slug) not in assigned)
