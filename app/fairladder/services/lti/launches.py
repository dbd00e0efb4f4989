"""What a verified launch does: it signs someone in, seats them, and says where they land."""

from dataclasses import replace
from typing import NamedTuple

from fairladder.db.models import Role, Seat, User
from fairladder.services.errors import ConflictError, ForbiddenError, NotFoundError
from fairladder.services.external_identities import find_identity, find_or_make_account
from fairladder.services.identity import Viewer
from fairladder.services.installation import Installation
from fairladder.services.lti import contexts
from fairladder.services.lti.contexts import Linkable, NewCourse
from fairladder.services.lti.handshake import Launch, check_deployment
from fairladder.services.lti.members import follow_role
from fairladder.services.lti.messages import Target
from fairladder.services.lti.platforms import find_platform
from fairladder.services.lti.tickets import START_AGAIN
from fairladder.services.sessions import Arrival, SignedIn, begin_session

_NO_SEAT = (
    "Fairladder's courses are for students, teaching assistants and instructors, "
    "and the platform gives you none of those roles in this one."
)


class Landed(NamedTuple):
    seat: Seat
    signed_in: SignedIn | None
    """None when this browser has their session already. A new one would put their other tabs out of date."""
    path: str | None
    """Of the rung or lesson that the link names."""
    kept_work: bool
    """False when a guest's drafts were too large to add to the account's, and so stay with the guest."""


class Choices(NamedTuple):
    """What an instructor may do with a platform's course that is not set up."""

    linkable: list[Linkable]
    may_start: bool
    login: str | None
    """Of the platform's account, for an administrator to find it by."""


def enter(
    site: Installation, arrival: Arrival, launch: Launch, link_to: NewCourse | int | None = None
) -> Landed | None:
    """None when an instructor has yet to say which course to `link_to`."""
    if launch.message.role is None:
        _unseat(site, launch)
        raise ForbiddenError(_NO_SEAT)
    try:
        return _enter(site, arrival, launch, link_to)
    except ConflictError as error:
        if error.field != "keep_work":
            raise
        return _enter(site, replace(arrival, keep_work=False), launch, link_to)


def _enter(site: Installation, arrival: Arrival, launch: Launch, link_to: NewCourse | int | None) -> Landed | None:
    message = launch.message
    path = None if message.deep_linking else _path(site, message.target)
    with site.database.write() as session:
        check_deployment(find_platform(session, launch.platform_id), message.deployment)
        context = contexts.find_context(session, launch)
        if context is None:
            if message.role is not Role.INSTRUCTOR:
                raise ConflictError(
                    f"{message.context.name} is not set up in Fairladder yet. "
                    "Come back once your instructor has opened it from the learning platform."
                )
            if link_to is None:
                if not contexts.may_start_course(session, launch, arrival.viewer):
                    # An administrator needs an account to approve. Nobody is signed in to it, so a guest stays one.
                    user = find_or_make_account(session, replace(arrival, keep_work=False), launch.person)
                    contexts.ask_to_start_course(session, launch, user)
                return None
            context = contexts.add_context(site, session, launch, arrival.viewer, link_to)
        elif link_to is not None:
            raise ConflictError(f"{message.context.name} has been set up already. {START_AGAIN}")
        user = find_or_make_account(session, arrival, launch.person)
        seat = follow_role(session, context, user, launch.person.subject, message.role)
        assert seat is not None
        if message.deep_linking and seat.role is Role.STUDENT:
            raise ForbiddenError("Only the course's staff can add links to it.")
        contexts.note_launch(session, context, message)
        user.course_id = context.course_id
        viewer = arrival.viewer
        if viewer and viewer.id == user.id and not viewer.is_guest:
            return Landed(seat, None, path, arrival.keep_work)
        return Landed(seat, begin_session(site, session, arrival, user), path, arrival.keep_work)


def _unseat(site: Installation, launch: Launch) -> None:
    """Once a course has ended, a platform may send no role in it at all. That must not empty its gradebook."""
    if launch.message.course_roles:
        with site.database.write() as session:
            context, identity = contexts.find_context(session, launch), find_identity(session, launch.person)
            if context and identity:
                follow_role(session, context, session.get_one(User, identity.user_id), identity.subject, None)


def _path(site: Installation, target: Target) -> str | None:
    if not (target.rung or target.module):
        return None
    if target.rung in site.curriculum.rungs:
        return f"/rungs/{target.rung}"
    for module in site.curriculum.modules:
        if module.slug == target.module and not target.rung:
            return f"/lessons/{module.slug}" if module.lesson else f"/rungs/{module.rungs[0].slug}"
    named = f"rung “{target.rung}”" if target.rung else f"module “{target.module}”"
    raise NotFoundError(f"This link is to the {named}, which this server does not have. Tell your instructor.")


def set_up_choices(site: Installation, launch: Launch, viewer: Viewer | None) -> Choices:
    with site.database.read() as session:
        identity = find_identity(session, launch.person)
        return Choices(
            list(contexts.linkable_courses(session, launch, viewer).values()),
            contexts.may_start_course(session, launch, viewer),
            session.get_one(User, identity.user_id).login if identity else None,
        )
