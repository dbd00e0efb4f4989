"""Tying a platform's course to a Fairladder course, and its gradebook's columns to rungs and modules."""

import re
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from fairladder.db.models import Assignment, Course, Event, LtiContext, LtiLineItem, Role, Seat, User
from fairladder.services.access import Staff
from fairladder.services.courses import DEFAULT_POINTS, check_name_is_free
from fairladder.services.errors import ForbiddenError, NotFoundError
from fairladder.services.external_identities import find_identity
from fairladder.services.identity import Viewer
from fairladder.services.installation import Installation
from fairladder.services.lti.handshake import Launch
from fairladder.services.lti.messages import SCORE_SCOPE, Message


class NewCourse(NamedTuple):
    name: str
    time_zone: str


class Linkable(NamedTuple):
    course: Course
    teacher_id: int
    """The account that shows their right to it."""
    linked_to: list[str]


def _key(launch: Launch) -> dict[str, object]:
    message = launch.message
    return {"platform_id": launch.platform_id, "deployment": message.deployment, "key": message.context.id}


def find_context(session: Session, launch: Launch) -> LtiContext | None:
    return session.scalar(select(LtiContext).filter_by(**_key(launch)))


def _accounts(session: Session, launch: Launch, viewer: Viewer | None) -> list[int]:
    """The launcher's: the platform's account, and the one that this browser is signed in to."""
    identity = find_identity(session, launch.person)
    return ([identity.user_id] if identity else []) + ([viewer.id] if viewer else [])


def may_start_course(session: Session, launch: Launch, viewer: Viewer | None) -> bool:
    """The platform's word is not enough: students may teach sandboxes there, and staff see the model answers."""
    allowed = select(User.id).where(User.id.in_(_accounts(session, launch, viewer)), User.can_teach | User.is_admin)
    return session.scalar(allowed.limit(1)) is not None


def ask_to_start_course(session: Session, launch: Launch, user: User) -> None:
    """Tells administrators, once, which of the platform's courses the account is for."""
    text = f"May not create courses, and came to set up “{launch.message.context.name}” from a learning platform."
    if session.scalar(select(Event.id).filter_by(user_id=user.id, text=text).limit(1)) is None:
        session.add(Event(actor_id=user.id, user_id=user.id, text=text))


def linkable_courses(session: Session, launch: Launch, viewer: Viewer | None) -> dict[int, Linkable]:
    """Those that the launcher teaches."""
    accounts = _accounts(session, launch, viewer)
    taught = select(Course, Seat.user_id).join(Seat).where(Seat.active, Seat.role == Role.INSTRUCTOR)
    rows = session.execute(taught.where(Seat.user_id.in_(accounts)).order_by(Course.id.desc()))
    found = {course.id: Linkable(course, teacher_id, []) for course, teacher_id in rows if teacher_id}
    for context in session.scalars(select(LtiContext).where(LtiContext.course_id.in_(found))):
        found[context.course_id].linked_to.append(context.title)
    return found


def add_context(
    site: Installation, session: Session, launch: Launch, viewer: Viewer | None, to: NewCourse | int
) -> LtiContext:
    actor_id = None
    if isinstance(to, NewCourse):
        if not may_start_course(session, launch, viewer):
            raise ForbiddenError("Ask an administrator to let you create courses.", "course")
        check_name_is_free(session, to.name)
        session.add(course := Course(**to._asdict()))  # With no join code, since the platform says who is in it.
        session.flush()
        session.add_all(
            Assignment(course_id=course.id, rung=each, points=DEFAULT_POINTS) for each in site.curriculum.rungs
        )
    elif linkable := linkable_courses(session, launch, viewer).get(to):
        course, actor_id = linkable.course, linkable.teacher_id
    else:
        raise ForbiddenError("You are not signed in as an instructor of that course.", "course")
    session.add(context := LtiContext(**_key(launch), title=launch.message.context.name, course_id=course.id))
    verb = "Linked the course to" if actor_id else "Created the course for"
    session.add(Event(course_id=course.id, actor_id=actor_id, text=f"{verb} “{context.title}” in a learning platform."))
    session.flush()
    return context


def unlink(site: Installation, staff: Staff, context_id: int) -> None:
    """Seats and work stay. Its members, its columns and the grades on their way to it go."""
    with site.database.write() as session:
        staff.check_again(session)
        context = session.get(LtiContext, context_id)
        if context is None or context.course_id != staff.course.id:
            raise NotFoundError("This course has no such link.")
        session.delete(context)
        staff.log(session, f"Unlinked the course from “{context.title}” in a learning platform.")


def note_launch(session: Session, context: LtiContext, message: Message) -> None:
    context.title = message.context.name
    if (grades := message.grades) is None:
        return
    context.may_score = SCORE_SCOPE in grades.scope
    context.line_items_url = grades.lineitems if any("/scope/lineitem" in each for each in grades.scope) else None
    if grades.lineitem and not message.deep_linking:
        rung = message.target.rung or None
        _note_line_item(session, context, grades.lineitem, rung, None if rung else message.target.module or None)


def _note_line_item(session: Session, context: LtiContext, url: str, rung: str | None, module: str | None) -> None:
    """A column that now grades something else is a new one, so nothing of what was sent for the old carries over."""
    columns = session.scalars(select(LtiLineItem).filter_by(context_id=context.id)).all()
    if known := next((each for each in columns if _without_host(each.url) == _without_host(url)), None):
        if (known.rung, known.module) == (rung, module):
            return
        session.delete(known)
        session.flush()
    if rung or module:
        session.add(LtiLineItem(context_id=context.id, url=url, rung=rung, module=module))


def _without_host(url: str) -> str:
    """A platform may go by several host names, and give its columns under whichever the person used."""
    return re.sub(r"^\w+://[^/?]*", "", url)
