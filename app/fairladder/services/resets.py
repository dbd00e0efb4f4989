"""Password resets, by a link that is handed over. Whoever issues one could use it, so it must give them nothing new."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from fairladder.db.models import Event, ExternalIdentity, Role, Seat, User
from fairladder.services.access import Staff
from fairladder.services.accounts import replace_password
from fairladder.services.errors import ConflictError, ForbiddenError, NotFoundError
from fairladder.services.identity import Viewer
from fairladder.services.installation import Installation
from fairladder.services.links import find_link, issue_link
from fairladder.services.passwords import hash_password
from fairladder.services.sessions import Arrival, SignedIn, begin_session

_ISSUED = "Made a link to reset the password."
_ENDED = "Ended their password, as the instructor who last reset it has left a course. They need a new reset link."


def account(session: Session, user_id: int) -> User:
    user = session.get(User, user_id)
    if user is None or user.is_guest:
        raise NotFoundError("There is no such account.")
    return user


def _taught_by(session: Session, user_id: int) -> set[int]:
    return set(session.scalars(select(Seat.course_id).filter_by(user_id=user_id, role=Role.INSTRUCTOR, active=True)))


def _may_reset(session: Session, issuer_id: int | None, user: User) -> bool:
    if issuer_id is None or session.scalar(select(User.is_admin).filter_by(id=issuer_id)):
        return True
    if user.is_admin or user.can_teach or session.scalar(select(ExternalIdentity.id).filter_by(user_id=user.id)):
        return False
    taught = _taught_by(session, issuer_id)
    seats = session.scalars(select(Seat).filter_by(user_id=user.id)).all()
    return bool(seats) and all(seat.course_id in taught and seat.role is not Role.INSTRUCTOR for seat in seats)


def end_resets_by(session: Session, issuer_id: int, course_id: int | None = None) -> None:
    """Call it once someone has stopped teaching a course, or all of them. They may hold any account that they reset."""
    taught = _taught_by(session, issuer_id)
    for user in session.scalars(select(User).filter_by(reset_by=issuer_id)).all():
        seats = session.scalars(select(Seat).filter_by(user_id=user.id)).all()
        courses = {seat.course_id for seat in seats}
        is_unaffected = course_id not in courses and courses & taught
        if not (is_unaffected or _may_reset(session, issuer_id, user)):
            replace_password(session, user, None)
            user.reset_by = None
            session.add(Event(user_id=user.id, text=_ENDED))
            session.add_all(Event(course_id=seat.course_id, seat_id=seat.id, text=_ENDED) for seat in seats)


def issue_reset(session: Session, issuer_id: int | None, user: User) -> str:
    """The link's path. The password stays as it is until the link is used."""
    if not _may_reset(session, issuer_id, user):
        raise ForbiddenError(
            "Only an administrator can reset this account, as it can teach, is in a course that you do not teach, "
            "or signs in through single sign-on or a learning platform."
        )
    session.add(Event(actor_id=issuer_id, user_id=user.id, text=_ISSUED))
    return issue_link(session, "reset", user_id=user.id, issuer_id=issuer_id)


def reset_seat(site: Installation, staff: Staff, seat_id: int) -> str:
    with site.database.write() as session:
        seat = staff.seat(session, seat_id)
        if seat.user_id is None:
            raise ConflictError("Nobody has taken this seat yet, so there is no password. Invite them instead.")
        staff.log(session, _ISSUED, seat)
        return issue_reset(session, staff.user_id, account(session, seat.user_id))


def reset_account(site: Installation, admin: Viewer, user_id: int) -> str:
    with site.database.write() as session:
        return issue_reset(session, admin.id, account(session, user_id))


def reset_from_terminal(site: Installation, login: str) -> str:
    with site.database.write() as session:
        if (user := session.scalar(select(User).filter_by(login=login))) is None:
            raise NotFoundError("No account has that login.")
        return issue_reset(session, None, user)


def _open(session: Session, key: str) -> tuple[User, User | None]:
    """Whose password it is, and who issued the link. Either may have changed role since."""
    link = find_link(session, "reset", key)
    user = session.get_one(User, link.user_id)
    if not _may_reset(session, link.issuer_id, user):
        raise ForbiddenError("Whoever made this link may no longer reset the account. Ask an administrator for one.")
    return user, session.get_one(User, link.issuer_id) if link.issuer_id else None


def read_reset(site: Installation, key: str) -> User:
    with site.database.read() as session:
        return _open(session, key)[0]


def use_reset(site: Installation, arrival: Arrival, key: str, password: str) -> SignedIn:
    read_reset(site, key)
    password_hash = hash_password(password)
    with site.database.write() as session:
        user, issuer = _open(session, key)
        replace_password(session, user, password_hash)
        # Whoever had the old password could have linked an identity of their own.
        session.execute(delete(ExternalIdentity).filter_by(user_id=user.id, linked=True))
        user.reset_by = issuer.id if issuer and not issuer.is_admin else None
        session.add(Event(actor_id=user.id, user_id=user.id, text="Set a password with a reset link."))
        return begin_session(site, session, arrival, user)
