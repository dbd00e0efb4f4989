"""Personal links to seats that nobody has taken."""

from collections.abc import Iterable

from sqlalchemy import bindparam, delete
from sqlalchemy.orm import Session

from fairladder.db.models import Link, Seat
from fairladder.services.access import Staff
from fairladder.services.errors import ConflictError
from fairladder.services.installation import Installation
from fairladder.services.links import add_links, issue_link
from fairladder.services.people import Person, changing_people, people_in


def invite(session: Session, staff: Staff, seat: Seat) -> str:
    session.flush()
    return issue_link(session, "invitation", seat_id=seat.id, issuer_id=staff.user_id)


def void_invitations(session: Session, seat_ids: Iterable[int]) -> None:
    if seats := [{"seat": seat_id} for seat_id in seat_ids]:
        session.connection().execute(delete(Link).where(Link.seat_id == bindparam("seat")), seats)


def invite_again(site: Installation, staff: Staff, seat_id: int) -> str:
    with changing_people(site, staff) as session:
        seat = staff.seat(session, seat_id)
        if seat.user_id is not None:
            raise ConflictError("This seat is taken. If the wrong person has it, free it.")
        if not seat.active:
            raise ConflictError("This person was removed. Restore them first.")
        staff.log(session, "Made a new invitation link.", seat)
        return invite(session, staff, seat)


def invite_everyone(site: Installation, staff: Staff) -> list[tuple[Person, str]]:
    """Each person who has not joined, with the path of a link that replaces any earlier one."""
    with changing_people(site, staff) as session:
        waiting = [person for person in people_in(session, staff.course.id) if person.status == "waiting"]
        if not waiting:
            raise ConflictError("Nobody is waiting to join.")
        # In two statements, not two for each link, because Submits wait for this transaction.
        void_invitations(session, (person.id for person in waiting))
        paths = add_links(session, "invitation", [{"seat_id": person.id} for person in waiting], staff.user_id)
        staff.log(session, f"Made new invitation links for everyone who had not joined ({len(waiting):,}).")
    return list(zip(waiting, paths, strict=True))
