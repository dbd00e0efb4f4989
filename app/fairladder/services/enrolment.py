"""Taking a seat in a course, by its code or by an invitation."""

import secrets

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from fairladder.db.models import Course, Event, ExternalIdentity, Link, Role, Seat, User
from fairladder.services.access import role_in
from fairladder.services.errors import ConflictError, ForbiddenError, NotFoundError
from fairladder.services.links import find_link

_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that look alike on a slide.
_CODE_LENGTH = 8


def new_join_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def course_with_code(session: Session, code: str) -> Course:
    typed = "".join(filter(str.isalnum, code)).upper()
    if (course := session.scalar(select(Course).filter_by(join_code=typed))) is None:
        raise NotFoundError("No course has that code. Check it with your instructor.", "code")
    return course


def join_by_code(session: Session, user: User, code: str) -> Seat:
    """Anyone can choose any login, so a code only ever gives a student's seat."""
    course = course_with_code(session, code)
    seats = select(Seat).filter_by(course_id=course.id)
    seat = session.scalar(seats.filter_by(user_id=user.id))
    verified = select(ExternalIdentity.email).filter_by(user_id=user.id, email_verified=True)
    logins = [*session.scalars(verified), user.login]  # Someone else may hold their address as a login.
    if seat is None and user.login is not None:
        seat = session.scalar(seats.where(Seat.login.in_(logins)).order_by(Seat.user_id.is_not(None), Seat.id))
        if seat and (seat.user_id is not None or seat.role is not Role.STUDENT):
            raise ConflictError("That login's seat in this course needs an invitation. Ask your instructor for one.")
    if seat is None:
        if course.roster_only:
            raise ForbiddenError("That login is not on this course's roster. Use the one that your instructor has.")
        session.add(seat := Seat(course_id=course.id, login=logins[0], active=True))
    return _take(session, user, seat, "Joined with the course's code.")


def invited_seat(session: Session, key: str) -> Seat:
    link = find_link(session, "invitation", key)
    seat = session.get_one(Seat, link.seat_id)
    issuer = link.issuer_id and session.get_one(User, link.issuer_id)
    if issuer and not issuer.is_admin and role_in(session, issuer.id, seat.course_id) is not Role.INSTRUCTOR:
        raise ForbiddenError("Whoever made this invitation no longer teaches the course. Ask for a new one.")
    return seat


def accept_invitation(session: Session, user: User, key: str) -> Seat:
    seat = invited_seat(session, key)
    if seat.user_id is not None or session.scalar(select(Seat.id).filter_by(course_id=seat.course_id, user_id=user.id)):
        raise ConflictError("You have a seat in this course already, or this one is taken. Ask the instructor.")
    check_promotion(session, user.id, seat.course_id, seat.role)
    return _take(session, user, seat, "Accepted an invitation.")


def check_promotion(session: Session, user_id: int | None, course_id: int, role: Role) -> None:
    """Call it before an account is given `role`. An instructor who reset its password may still hold it."""
    holder = session.scalar(select(User.reset_by).filter_by(id=user_id))
    if holder is None or role is Role.STUDENT:
        return
    # As an instructor it could make links and reset others, and those would outlast its holder's own seat.
    if role is Role.INSTRUCTOR or role_in(session, holder, course_id) is not Role.INSTRUCTOR:
        raise ConflictError(
            "An instructor last reset this account's password. "
            f"Before it can be an {role} here, an administrator must reset it."
        )


def _take(session: Session, user: User, seat: Seat, how: str) -> Seat:
    if user.is_guest:
        raise ForbiddenError("Make an account before you join a course.")
    if not seat.active:
        raise ForbiddenError("You were removed from this course. Ask your instructor to restore you.")
    if seat.user_id is None:
        seat.user_id, seat.name = user.id, seat.name or user.name
        session.flush()
        session.execute(delete(Link).filter_by(seat_id=seat.id))
        session.add(Event(course_id=seat.course_id, actor_id=user.id, seat_id=seat.id, text=how))
    user.course_id = seat.course_id
    return seat
