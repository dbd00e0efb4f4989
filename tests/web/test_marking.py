from datetime import timedelta

import pytest
from sqlalchemy import update

from fairladder.db.models import Attempt, Marking, now
from tests.servers import wait_for
from tests.term_work import DUE, set_terms
from tests.written_work import WRITTEN, answer, cell, hand_in, mark, next_turn, reviews


@pytest.fixture
def student(school, course):
    return school.person(course)


def queued(course):
    """Every attempt in the queue, in order."""
    ids = []
    while paper := next_turn(course, skipped=ids)["paper"]:
        ids.append(paper["review"]["id"])
    return ids


def test_an_answer_that_cannot_be_checked_uses_no_attempt(student):
    for code, field in [
        ("def f(): pass", None),
        ("a = " + "[" * 5000, None),
        *((f"scenario = {number}", None) for number in ("9" * 5000, "0x" + "f" * 5000)),
        (answer(extra="x"), None),
        (answer(scenario="moon"), "scenario"),
        (answer(notion=""), "notion"),
        (answer(other_notion="equalized_odds"), "other_notion"),
        *((answer(gap=typed), "gap") for typed in ("-0.2", "1", "nan", "1,234.5", "250%", "1/5", True)),
        *((answer(paragraph=text), "paragraph") for text in ("Too short.", "word " * 301)),
    ]:
        reply = student.submit(code, WRITTEN)
        assert (reply.status_code, reply.json().get("field")) == (422, field), code[:200]
    assert student.http.get("/api/attempts").json()["attempts"] == []


def test_an_answer_with_a_deeply_dotted_key_is_refused_unread(student):
    reply = student.submit("a" + ".a" * 2000 + " = 1", WRITTEN)
    assert (reply.status_code, "full stops" in reply.text) == (422, True)
    assert hand_in(student, paragraph="0.125... " * 100)["verdict"] == "unmarked"


def test_what_needs_code_says_that_the_rung_is_written(course, student):
    plan = {
        "rung": WRITTEN,
        "seed": 1,
        "groups": [{"name": n, "size": 9, "base_rate": 0.5, "skill": 0.4} for n in "PQ"],
    }
    for reply in (
        student.http.post(f"/api/rungs/{WRITTEN}/run", json={"code": answer()}),
        student.http.get(f"/api/rungs/{WRITTEN}/answers"),
        course.instructor.http.post(f"{course.api}/cohorts", json=plan),
    ):
        assert (reply.status_code, "is a written rung" in reply.text) == (422, True)


def test_a_lone_learner_completes_the_rung_by_their_own_check(school):
    learner = school.person()
    assert hand_in(learner, gap="50%")["score"] < 0.4
    assert reviews(learner)[0]["example"] is None
    attempt = hand_in(learner)
    assert (attempt["verdict"], attempt["score"]) == ("unmarked", 0.4)
    assert "19.3 points" in reviews(learner)[0]["example"]["paragraph"]
    path = f"/api/attempts/{attempt['id']}/own-check"
    assert school.person().http.put(path, json={"points": [2] * 4}).status_code == 404
    learner.http.put(path, json={"points": [2] * 4}).raise_for_status()
    assert learner.http.get(f"/api/rungs/{WRITTEN}/progress").json()["passed"]


def test_in_a_course_only_its_staff_mark(school, course, student):
    attempt_id = hand_in(student)["id"]
    assert student.http.put(f"/api/attempts/{attempt_id}/own-check", json={"points": [2] * 4}).status_code == 403
    rival = school.course()
    assert mark(rival, attempt_id, [2] * 4).status_code == 404
    assert rival.instructor.http.get(f"{rival.api}/marking/{attempt_id}").status_code == 404
    assert {mark(course, attempt_id, points).status_code for points in ([2], [2, 2, 2, 3], [2, 2, 2, -1])} == {422}
    assert cell(course, student) == {"points": 4, "attempts": 1, "passed": False, "marks": ["unmarked"]}
    assert (reviews(student)[0]["awaits_marking"], reviews(student)[0]["example"]) == (True, None)

    mark(course, attempt_id, [2, 2, 1, 1], school.person(course, "assistant"), comment="Who bears it?")
    assert cell(course, student) == {"points": 8.5, "attempts": 1, "passed": False, "marks": []}
    assert reviews(student)[0]["comment"] == "Who bears it?"
    assert student.http.get(f"/api/attempts/{attempt_id}").json()["score"] == 0.85
    assert "Who bears it?" in student.http.get("/api/account/export").text
    assert "6 of 8" in course.instructor.http.get(f"{course.path}/log").text
    assert ",8.5" in course.instructor.http.get(f"{course.api}/gradebook.csv").text


def test_the_queue_has_only_the_attempt_that_can_count(course, student):
    hand_in(course.instructor)
    _, right, wrong = (hand_in(student, gap=gap)["id"] for gap in ("0.012", "0.012", "0.5"))
    assert queued(course) == [right]
    course.set_term(counted="last")
    assert queued(course) == [wrong]
    course.set_term(counted="best")
    mark(course, right, [2, 2, 2, 1])
    assert queued(course) == []
    again = hand_in(student)["id"]
    assert queued(course) == [again]
    override = f"{course.api}/students/{student.seat_id}/overrides/{WRITTEN}"
    course.instructor.http.put(override, json={"points": 9, "reason": "Agreed"}).raise_for_status()
    assert queued(course) == []


@pytest.mark.parametrize("counted", ["best", "last"])
def test_a_late_attempt_is_queued_while_it_could_beat_the_one_on_time(school, course, student, counted):
    on_time, late = hand_in(student)["id"], hand_in(student)["id"]
    set_terms(school, course, WRITTEN, {"counted": counted}, due_at=DUE)
    with school.site.database.write() as session:
        for attempt_id, at in ((on_time, DUE), (late, DUE + timedelta(hours=25))):
            session.execute(update(Attempt).filter_by(id=attempt_id).values(received_at=at))
    mark(course, on_time, [1, 1, 1, 1])
    assert queued(course) == [late]
    mark(course, on_time, [2, 2, 1, 1], revision=1)
    assert queued(course) == []


def test_two_markers_get_different_answers_and_cannot_overwrite_each_other(school, course, student):
    first, second = hand_in(student)["id"], hand_in(school.person(course))["id"]
    one, other, third = (school.person(course, "assistant") for _ in range(3))
    assert [next_turn(course, each)["paper"]["review"]["id"] for each in (one, other, one)] == [first, second, first]
    assert next_turn(course, third) == {"paper": None, "waiting": 2}
    with school.site.database.write() as session:
        session.get_one(Marking, first).held_until = now()
    assert next_turn(course, third)["paper"]["review"]["id"] == first
    assert [mark(course, first, [n] * 4, each).status_code for n, each in ((2, third), (0, one))] == [200, 409]
    assert cell(course, student)["passed"]


def test_marks_given_before_and_during_a_regrade_survive_it(school, course, student):
    classmate, http = school.person(course), course.instructor.http
    before, during = hand_in(student)["id"], hand_in(classmate)["id"]
    mark(course, before, [2, 2, 2, 2])
    with school.site.database.write() as session:
        session.get_one(Attempt, before).code = answer(gap="0.5")  # As if the right gap had changed.
    started = http.post(f"{course.api}/regrades", json={"rung": WRITTEN, "everything": True}).json()
    path = f"/api{started['location']}"
    wait_for(lambda: http.get(path).json()["status"] == "ready")
    mark(course, during, [1, 1, 1, 1])
    assert http.get(path).json()["changed_attempts"] == 1
    http.post(f"{path}/apply").raise_for_status()
    assert [cell(course, each)["points"] for each in (student, classmate)] == [8.67, 7]
    assert queued(course) == []


def test_the_switch_needs_a_model(course):
    assert course.instructor.http.patch(f"{course.api}/term", json={"model_marking": True}).status_code == 422
