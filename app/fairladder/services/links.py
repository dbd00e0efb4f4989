"""Links that work once: the first administrator's, invitations and password resets."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Literal

from sqlalchemy import delete, insert
from sqlalchemy.orm import Session

from fairladder.db.models import Link, now
from fairladder.services.errors import NotFoundError
from fairladder.services.identity import digest

Purpose = Literal["administrator", "invitation", "reset"]

LIFETIMES: dict[Purpose, timedelta] = {
    "administrator": timedelta(days=7),
    "invitation": timedelta(days=30),
    "reset": timedelta(days=1),
}
_PAGES: dict[Purpose, str] = {"administrator": "/setup", "invitation": "/invitation", "reset": "/reset"}


def issue_link(
    session: Session,
    purpose: Purpose,
    *,
    user_id: int | None = None,
    seat_id: int | None = None,
    issuer_id: int | None = None,
) -> str:
    """The link's path. It replaces any earlier link for the same thing."""
    subject = {"user_id": user_id, "seat_id": seat_id}
    session.execute(delete(Link).filter_by(purpose=purpose, **subject))
    return add_links(session, purpose, [subject], issuer_id)[0]


def add_links(
    session: Session, purpose: Purpose, subjects: Sequence[Mapping[str, int | None]], issuer_id: int | None
) -> list[str]:
    """The path of a new link for each subject, which names a `user_id` or a `seat_id`. It takes one statement."""
    keys = [secrets.token_urlsafe(24) for _ in subjects]
    terms = {"purpose": purpose, "expires_at": now() + LIFETIMES[purpose], "issuer_id": issuer_id}
    rows = [{"digest": digest(key), **subject, **terms} for key, subject in zip(keys, subjects, strict=True)]
    session.execute(insert(Link), rows)
    return [f"{_PAGES[purpose]}/{key}" for key in keys]


def find_link(session: Session, purpose: Purpose, key: str) -> Link:
    """Whoever acts on it deletes it in the same transaction."""
    link = session.get(Link, digest(key))
    if link is None or link.purpose != purpose or link.expires_at < now():
        raise NotFoundError("This link has been used, replaced or has expired. Ask for a new one.")
    return link
