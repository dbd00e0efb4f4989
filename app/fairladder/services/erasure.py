"""Erasing a person, or their part in one course. Each function gives a sentence for whoever asked."""

import logging
from datetime import timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from fairladder.db.models import Attempt, Course, Event, LtiContext, LtiMember, MentorQuestion, Regrade, Seat, User, now
from fairladder.services.access import Staff
from fairladder.services.errors import ConflictError, InvalidError
from fairladder.services.identity import Viewer
from fairladder.services.installation import Installation
from fairladder.services.people import changing_people
from fairladder.services.personal_data import attempts_of, find_user, questions_of
from fairladder.services.resets import end_resets_by
from fairladder.services.seats import check_not_last_instructor

log = logging.getLogger(__name__)

SCRUB_SECONDS = 60
LARGEST_SCRUBBED_AT_ONCE = 50_000_000
"""Bytes. Submits wait for a scrub, which takes about a second at this size."""
_SCRUB_DUE, _QUIET = "scrub.due", timedelta(minutes=15)
_OWN_ERASURE_RATE = "5/10 minutes"  # For everyone together: anyone may ask, and Submits wait for each scrub.


def erase_own_account(site: Installation, viewer: Viewer, confirm: str | None) -> str:
    if viewer.login is not None and (confirm or "").strip().lower() != viewer.login:
        raise InvalidError("Type your login to confirm.", "confirm")
    # A removed seat counts too: it still holds a grade.
    courses = select(Course.name).join_from(Seat, Course).where(Seat.user_id == viewer.id).order_by(Course.id)
    with site.database.write() as session:
        if not viewer.is_admin and (names := session.scalars(courses).all()):
            raise ConflictError(
                f"Your work is part of the records of {', '.join(names)}. "
                "Ask an instructor to erase it there first, or an administrator to erase your account."
            )
        _delete_user(session, find_user(session, viewer.id))
        site.throttle.hit(_OWN_ERASURE_RATE, "erasures", message="Several accounts were erased just now.")
    return _scrub(site, "Your account and your work are erased.")


def erase_user(site: Installation, administrator: Viewer, user_id: int) -> str:
    """Rows of rosters that bear their login go too."""
    with site.database.write() as session:
        user = find_user(session, user_id)
        theirs = Seat.user_id == user.id
        if user.login is not None:
            theirs |= Seat.user_id.is_(None) & (Seat.login == user.login)
        for course_id in (None, *session.scalars(select(Seat.course_id).where(theirs).distinct())):
            session.add(Event(course_id=course_id, actor_id=administrator.id, text="Erased a person's account."))
        _delete_user(session, user)
        session.execute(delete(Seat).where(theirs))
    return _scrub(site, "Their account and their work are erased.")


def erase_seat(site: Installation, staff: Staff, seat_id: int) -> str:
    """Their account stays, with its drafts and its work in other courses."""
    with changing_people(site, staff) as session:
        seat = staff.seat(session, seat_id)
        check_not_last_instructor(session, seat)
        if seat.user_id is not None:
            if seat.user_id == staff.user_id:  # It would take their name off their own changes in the log.
                raise ConflictError("This seat is your own. Ask another instructor to erase it.")
            for model in (Event, Regrade):
                mentions = update(model).filter_by(course_id=seat.course_id, actor_id=seat.user_id)
                session.execute(mentions.values(actor_id=None))
        session.execute(delete(Attempt).where(attempts_of(seat)))
        session.execute(delete(MentorQuestion).where(questions_of(seat)))
        contexts = select(LtiContext.id).filter_by(course_id=seat.course_id)
        session.execute(delete(LtiMember).where(LtiMember.user_id == seat.user_id, LtiMember.context_id.in_(contexts)))
        session.delete(seat)
        staff.log(session, "Erased a person's seat and work.")
    return _scrub(site, "Their seat and their work in this course are erased.")


def _delete_user(session: Session, user: User) -> None:
    """The database deletes, or clears, every row that refers to them."""
    if user.is_admin and not session.scalar(select(User.id).where(User.is_admin, User.id != user.id)):
        raise ConflictError("This is the last administrator. Make someone else one first.")
    for seat in session.scalars(select(Seat).filter_by(user_id=user.id)).all():
        check_not_last_instructor(session, seat)
    session.flush()
    session.execute(delete(User).filter_by(id=user.id))
    end_resets_by(session, user.id)


def scrub_if_due(site: Installation) -> None:
    """Does a scrub that was put off, once nobody has submitted for a while."""
    if (due := site.settings.data_dir / _SCRUB_DUE).exists():
        with site.database.read() as session:
            last = session.scalar(select(Attempt.received_at).order_by(Attempt.id.desc()).limit(1))
        asked = due.stat().st_mtime_ns
        if (last is None or now() - last > _QUIET) and site.database.scrub() and due.stat().st_mtime_ns == asked:
            due.unlink()


def _scrub(site: Installation, done: str) -> str:
    if site.database.path and site.database.path.stat().st_size > LARGEST_SCRUBBED_AT_ONCE:
        (site.settings.data_dir / _SCRUB_DUE).touch(mode=0o600)
        return f"{done} The last traces leave the database's files when nobody has submitted for a quarter of an hour."
    try:
        if site.database.scrub():
            return done
    except OperationalError as error:
        log.error("Could not rewrite the database after an erasure: %s", error.orig)
    return f"{done} The database was busy or its disk full, so traces may stay in its files until the next erasure."
