"""Keeping a seat in step with someone's role in the platform."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from fairladder.db.models import Event, LtiContext, LtiMember, Role, Seat, User
from fairladder.services.enrolment import check_promotion
from fairladder.services.errors import ForbiddenError
from fairladder.services.resets import end_resets_by


def follow_role(session: Session, context: LtiContext, user: User, subject: str, role: Role | None) -> Seat | None:
    """Only a change in the platform moves a seat, so a role that an instructor set here holds until the next one."""
    seat = session.scalar(select(Seat).filter_by(course_id=context.course_id, user_id=user.id))
    member = session.get(LtiMember, (context.id, user.id))
    if seat is None and role is None:
        return None
    if seat and not seat.active and not _removed_by_platform(session, seat):
        raise ForbiddenError("You were removed from this course in Fairladder. Ask your instructor to restore you.")
    if seat and member and member.role == role:
        return seat
    # One person in the platform has one grade there, even if they have had another account here.
    session.execute(delete(LtiMember).filter_by(context_id=context.id, subject=subject))
    session.merge(LtiMember(context_id=context.id, user_id=user.id, subject=subject, role=role))
    session.flush()
    held = _roles_held(session, context.course_id, user.id)
    highest = max(filter(None, held), key=list(Role).index, default=None)
    if highest and not (seat and seat.active and seat.role.covers(highest)):
        check_promotion(session, user.id, context.course_id, highest)
    taught = seat is not None and seat.active and seat.role is Role.INSTRUCTOR
    if seat is None:
        # It has no login: that comes from an e-mail address, and a roster would match its rows to it.
        session.add(seat := Seat(course_id=context.course_id, user_id=user.id, role=highest, name=user.name))
        _log(session, seat, f"Joined from the learning platform, with the role {highest}.")
    elif highest is None:
        seat.active = False
        _log(session, seat, "Left the course, as their role in the learning platform gives no seat.")
    elif (seat.active, seat.role) != (True, highest):
        seat.active, seat.role = True, highest
        _log(session, seat, f"Took the role {highest}, as in the learning platform.")
    if taught and highest is not Role.INSTRUCTOR:
        end_resets_by(session, user.id, context.course_id)
    return seat


def _roles_held(session: Session, course_id: int, user_id: int | None) -> set[Role | None]:
    """In each of the platform's courses that share this one."""
    theirs = select(LtiMember.role).join(LtiContext).where(LtiContext.course_id == course_id)
    return set(session.scalars(theirs.where(LtiMember.user_id == user_id)))


def _removed_by_platform(session: Session, seat: Seat) -> bool:
    return _roles_held(session, seat.course_id, seat.user_id) == {None}


def _log(session: Session, seat: Seat, text: str) -> None:
    session.flush()
    session.add(Event(course_id=seat.course_id, actor_id=seat.user_id, seat_id=seat.id, text=text))
