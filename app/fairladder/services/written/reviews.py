"""A written attempt laid out for reading: the answer, its checks, its mark and any model's proposal."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.orm import Session

from fairladder.curriculum import WrittenRung
from fairladder.curriculum.written_answer import FEWEST_WORDS, MOST_WORDS, NOTIONS, Answer, AnswerError, read_answer
from fairladder.db.models import OPEN_COURSE, Attempt, Course, Grading, Marking
from fairladder.services.identity import Viewer
from fairladder.services.installation import Installation
from fairladder.services.term import may_see_answers, own_standings
from fairladder.services.unmarked import PARAGRAPH_SHARE
from fairladder.services.written.intake import MOST_PROPOSALS, uses_model
from fairladder.services.written.marks import LEVELS, MarkedLine

SHOWN = 20
FORM = {
    "notions": NOTIONS,
    "levels": LEVELS,
    "words": (FEWEST_WORDS, MOST_WORDS),
    "paragraphShare": PARAGRAPH_SHARE,
    "mostProposals": MOST_PROPOSALS,
}
"""What the pages of every written rung say alike."""


class ShownCheck(BaseModel):
    name: str
    passed: bool
    advice: str


class Review(BaseModel):
    id: int
    received_at: datetime
    answer: Answer
    score: float | None
    checks: list[ShownCheck]
    mark: list[MarkedLine]
    """Empty until a person has marked it."""
    comment: str
    model_state: Literal["wanted", "proposed", "failed"] | None
    proposal: list[MarkedLine]
    awaits_marking: bool = False
    example: Answer | None = None


class Reviews(BaseModel):
    attempts: list[Review]
    """Newest first."""


def reviews_of(session: Session, rung: WrittenRung, attempts: Sequence[Attempt]) -> list[Review]:
    ids = [attempt.id for attempt in attempts]
    markings = {each.attempt_id: each for each in session.scalars(select(Marking).where(Marking.attempt_id.in_(ids)))}
    applied = select(Grading).where(Grading.attempt_id.in_(ids), Grading.applied).order_by(Grading.id)
    cases = {grading.attempt_id: grading.report["cases"] for grading in session.scalars(applied)}
    reviews = []
    for attempt in attempts:
        marking, advice = markings[attempt.id], {}
        with suppress(AnswerError):
            advice = {(check.name, check.passed): check.advice for check in rung.checks(rung.read(attempt.code))}
        reviews.append(
            Review(
                id=attempt.id,
                received_at=attempt.received_at,
                answer=read_answer(attempt.code),
                score=attempt.score,
                checks=[
                    ShownCheck(**case, advice=advice.get((case["name"], case["passed"]), ""))
                    for case in cases.get(attempt.id, [])
                ],
                mark=[MarkedLine(**line) for line in marking.lines],
                comment=marking.comment,
                model_state=marking.model_state,
                proposal=[MarkedLine(**line) for line in marking.proposal],
            )
        )
    return reviews


def own_reviews(site: Installation, viewer: Viewer, rung: WrittenRung) -> Reviews:
    theirs = select(Attempt).filter_by(course_id=viewer.course_id, user_id=viewer.id, rung=rung.slug)
    if viewer.preview_since:
        theirs = theirs.where(Attempt.received_at >= viewer.preview_since)
    theirs = theirs.join(Marking).order_by(Attempt.id.desc()).limit(SHOWN)
    with site.database.read() as session:
        course, standings = own_standings(session, viewer, rung.slug)
        reviews = reviews_of(session, rung, session.scalars(theirs).all())
    sees_answers = may_see_answers(viewer, course, standings[rung.slug])
    for review in reviews:
        review.awaits_marking = review.id in standings[rung.slug].to_mark
        # With no course there is no marker, so passing the checks is the pass that earns it.
        earned = course.id == OPEN_COURSE and review.checks and all(check.passed for check in review.checks)
        if (sees_answers or earned) and review.answer.scenario in rung.scenarios:
            review.example = rung.example(review.answer.scenario)
        if not course.counterexamples:
            review.proposal, review.model_state = [], None
            for check in review.checks:
                check.advice = ""
    return Reviews(attempts=reviews)


def model_is_on(site: Installation, viewer: Viewer | None) -> bool:
    with site.database.read() as session:
        return uses_model(site, session.get_one(Course, viewer.course_id if viewer else OPEN_COURSE))
