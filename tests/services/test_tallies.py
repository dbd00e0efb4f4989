"""The short cuts that the Class and Mistakes pages take, against the long way round."""

from collections import Counter
from contextlib import closing

import pytest
from sqlalchemy import select, update

from fairladder.db.models import Attempt, Role, Seat
from fairladder.services.access import as_operator
from fairladder.services.class_mistakes import class_mistakes
from fairladder.services.class_overview import class_overview
from fairladder.services.gradebook import is_stuck
from fairladder.services.installation import Installation
from fairladder.services.standings import standings
from fairladder.settings import Settings
from tests.answers import RUNG
from tests.benchmarks.large_class import seed


@pytest.fixture(scope="module", params=["SQLite", "PostgreSQL"])
def taught(request, tmp_path_factory):
    url = request.getfixturevalue("postgres").new_database() if request.param == "PostgreSQL" else None
    with closing(Installation(Settings(data_dir=tmp_path_factory.mktemp("data"), database_url=url))) as site:
        course_id, _, seat_id = seed(site, 20)
        with site.database.write() as session:
            session.get_one(Seat, seat_id).active = False
            session.get_one(Seat, seat_id + 1).role = Role.ASSISTANT
            session.add(Seat(course_id=course_id, login="not yet joined"))
            session.execute(update(Attempt).where(Attempt.id % 7 == 0).values(score=None, verdict=None, mistake=None))
        staff = as_operator(site, "Fair machine learning")
        with site.database.read() as session:
            yield site, staff, session, standings(session, staff.course)


def test_the_overview_sums_up_the_standings(taught):
    site, staff, _, cells = taught
    overview = class_overview(site, staff)
    assert (overview.students, overview.joined, overview.started) == (19, 18, 18)
    assert overview.attempts == sum(cell.attempts for cell in cells)
    assert overview.waiting == sum(cell.attempts - cell.graded for cell in cells) > 0
    assert overview.stuck_students == len({cell.seat_id for cell in cells if is_stuck(staff.course, cell)}) > 0
    assert dict(overview.effort)["2"] == sum(cell.attempts_to_pass == 2 for cell in cells) > 0
    states = Counter((cell.rung, cell.passed, cell.attempts > 0) for cell in cells)
    for rung, *counts, _ in overview.progress:
        assert counts == [states[rung.slug, *state] for state in [(True, True), (False, True), (False, False)]]


def test_a_mistake_is_still_made_if_the_latest_graded_attempt_makes_it(taught):
    site, staff, session, cells = taught
    graded = select(Attempt).where(Attempt.score.is_not(None), Attempt.user_id.in_({cell.user_id for cell in cells}))
    latest = {(each.user_id, each.rung): each for each in session.scalars(graded.order_by(Attempt.id))}
    mistakes = [mistake for rung in class_mistakes(site, staff).rungs for mistake in rung.mistakes]
    shown = {(mistake.id, student.attempt_id) for mistake in mistakes for student in mistake.students}
    assert shown == {(each.mistake, each.id) for each in latest.values() if each.mistake} != set()


@pytest.mark.parametrize("ids", [[], [5, 6], range(70_000)], ids=["none", "two", "more than a statement's parameters"])
def test_standings_can_be_asked_for_by_user(taught, ids):
    _, staff, session, cells = taught
    found = standings(session, staff.course, only={RUNG: ids})
    assert set(found) == {cell for cell in cells if cell.rung == RUNG and cell.user_id and cell.user_id in ids}
    assert standings(session, staff.course, only={}) == []
