"""Regrading: start a preview, see who would move, and apply it in one step. Old gradings are kept."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import BaseModel
from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from fairladder.curriculum import AnyRung
from fairladder.db.models import Assignment, Attempt, Grading, Regrade, Seat, User
from fairladder.services.access import Staff
from fairladder.services.attempts import COPIED
from fairladder.services.errors import ConflictError, NotFoundError
from fairladder.services.installation import Installation
from fairladder.services.regrading import OPEN, count_waiting
from fairladder.services.standings import standings
from fairladder.services.tallies import one_of


class Move(BaseModel):
    seat_id: int | None
    name: str
    before: float
    after: float
    """Shares of the rung's points, as attempts earn them."""
    overridden: bool
    """Whether an override holds their grade where it is."""


class RegradeView(BaseModel):
    id: int
    rung: str
    status: str
    stale: bool
    """Whether the tests have changed since it began, so that it cannot be applied."""
    done: int
    total: int
    changed_attempts: int = 0
    points: float = 0
    moves: list[Move] = []
    """Once it is ready: the largest fall first."""


@dataclass(frozen=True)
class RungStatus:
    rung: AnyRung
    test_version: str
    attempts: int
    outdated: int
    open_regrade: int | None


def status_by_rung(site: Installation, staff: Staff) -> list[RungStatus]:
    course_id = staff.course.id
    kind = (Attempt.rung, Attempt.test_version)
    counts = select(*kind, func.count()).filter_by(course_id=course_id).group_by(*kind)
    unfinished = select(Regrade.rung, Regrade.id).where(Regrade.course_id == course_id, Regrade.status.in_(OPEN))
    with site.database.read() as session:
        by_version = session.execute(counts).all()
        open_regrades = dict(session.execute(unfinished).all())
    statuses = []
    for slug, rung in site.curriculum.rungs.items():
        version = site.course_cohorts.version(rung, course_id)
        totals = {used: count for of, used, count in by_version if of == slug and used}
        attempts = sum(totals.values())
        statuses.append(RungStatus(rung, version, attempts, attempts - totals.get(version, 0), open_regrades.get(slug)))
    return statuses


def start_regrade(site: Installation, staff: Staff, rung: AnyRung, *, everything: bool = False) -> int:
    """Takes up an unfinished preview of the same thing, if there is one. `regrading` does the work."""
    wanted = {"test_version": site.course_cohorts.version(rung, staff.course.id), "everything": everything}
    of_rung = {"course_id": staff.course.id, "rung": rung.slug}
    with site.database.write() as session:
        regrade = session.scalar(select(Regrade).filter_by(**of_rung).where(Regrade.status.in_(OPEN)))
        if regrade and any(getattr(regrade, name) != value for name, value in wanted.items()):
            _discard(session, regrade)
            regrade = None
        if regrade is None:
            session.add(regrade := Regrade(**of_rung, **wanted, actor_id=staff.user_id, total=0))
        regrade.status = "previewing"
        session.flush()
        regrade.total = _count_staged(session, regrade) + count_waiting(session, regrade)
    return regrade.id


def view_regrade(site: Installation, staff: Staff, regrade_id: int) -> RegradeView:
    with site.database.read() as session:
        regrade = _find(session, staff, regrade_id)
        done, stale = _count_staged(session, regrade), regrade.status in OPEN and _is_stale(site, regrade)
        view = RegradeView(
            id=regrade.id,
            rung=regrade.rung,
            status=regrade.status,
            stale=stale,
            done=done,
            total=max(done, regrade.total),
        )
        if regrade.status == "ready" and not stale:
            _add_effects(session, staff, regrade, view)
    return view


def apply_regrade(site: Installation, staff: Staff, regrade_id: int) -> str:
    """All at once, so that no gradebook or export shows half of it. Returns what it did."""
    with site.database.write() as session:
        regrade = _find(session, staff, regrade_id)
        if regrade.status != "ready" or _is_stale(site, regrade):
            raise ConflictError("This preview is unfinished, over, or made with older tests. Start a new one.")
        staged = (Grading.regrade_id == regrade.id, Grading.attempt_id == Attempt.id)
        changed = session.scalar(select(func.count()).where(*staged, Grading.score != Attempt.score))
        connection = session.connection()
        connection.execute(update(Attempt).where(*staged).values({name: getattr(Grading, name) for name in COPIED}))
        count = connection.execute(update(Grading).filter_by(regrade_id=regrade.id).values(applied=True)).rowcount
        regrade.status = "applied"
        title = site.rung(regrade.rung).title
        summary = f"Regraded “{title}” with tests {regrade.test_version}. Scores changed: {changed:,} of {count:,}."
        staff.log(session, summary)
    return summary


def discard_regrade(site: Installation, staff: Staff, regrade_id: int) -> None:
    with site.database.write() as session:
        regrade = _find(session, staff, regrade_id)
        if regrade.status == "applied":
            raise ConflictError("This regrade has been applied. To undo it, change the cohorts back and regrade again.")
        _discard(session, regrade)


def _discard(session: Session, regrade: Regrade) -> None:
    regrade.status = "discarded"
    session.connection().execute(delete(Grading).filter_by(regrade_id=regrade.id))


def _find(session: Session, staff: Staff, regrade_id: int) -> Regrade:
    regrade = session.get(Regrade, regrade_id)
    if regrade is None or regrade.course_id != staff.course.id:
        raise NotFoundError("This course has no such regrade.")
    return regrade


def _is_stale(site: Installation, regrade: Regrade) -> bool:
    return regrade.test_version != site.course_cohorts.version(site.rung(regrade.rung), regrade.course_id)


def _count_staged(session: Session, regrade: Regrade) -> int:
    return session.execute(select(func.count()).where(Grading.regrade_id == regrade.id)).scalar_one()


def _add_effects(session: Session, staff: Staff, regrade: Regrade, view: RegradeView) -> None:
    is_staged = (Grading.regrade_id == regrade.id) & (Grading.attempt_id == Attempt.id)
    changed = select(Attempt.user_id).where(is_staged, Grading.score != Attempt.score)
    owners = session.scalars(changed.filter_by(course_id=regrade.course_id, rung=regrade.rung)).all()
    view.changed_attempts = len(owners)
    view.points = session.get_one(Assignment, (regrade.course_id, regrade.rung)).points
    # Nobody else can move.
    theirs = partial(standings, session, staff.course, rung=regrade.rung, only={regrade.rung: set(owners)})
    before = {each.user_id: each.earned for each in theirs()}
    names: dict[Any, str] = {
        user_id: seat_name or name or f"Guest {user_id}"
        for user_id, name, seat_name in session.execute(
            select(User.id, User.name, Seat.name)
            .outerjoin(Seat, (Seat.user_id == User.id) & (Seat.course_id == regrade.course_id))
            .where(one_of(User.id.expression, set(owners)))
        )
    }
    staged = select(Grading.score).where(is_staged).correlate_except(Grading).scalar_subquery()
    for new in theirs(score=func.coalesce(staged, Attempt.score)):
        old = before.get(new.user_id)
        if old is not None and new.earned is not None and old != new.earned:
            name, overridden = names[new.user_id], new.override is not None
            view.moves.append(Move(seat_id=new.seat_id, name=name, before=old, after=new.earned, overridden=overridden))
    view.moves.sort(key=lambda move: (move.after - move.before, move.name.casefold()))
