"""A reset gives nobody a higher role, or a way into another course."""

import subprocess
from datetime import timedelta

import pytest

from fairladder.db.models import Event, Link, Role, Seat, User, now
from fairladder.services.enrolment import check_promotion
from fairladder.services.identity import digest
from fairladder.services.links import issue_link
from tests.entering import PASSWORD, holder, is_signed_in, key_of, sign_in
from tests.servers import COMMAND, clean_environment


def issue(course, person):
    return course.instructor.http.post(f"{course.api}/seats/{person.seat_id}/reset")


def use(server, link):
    return server.client().post(f"/api/resets/{key_of(link)}", json={"password": PASSWORD})


def change(school, table, key, **columns):
    with school.site.database.write() as session:
        for name, value in columns.items():
            setattr(session.get(table, key), name, value)


def seat_in(school, course, person, **columns):
    with school.site.database.write() as session:
        session.add(seat := Seat(course_id=course.id, user_id=person.id, **columns))
    return seat


BEYOND_REACH = {
    "administrator": lambda school, person: change(school, User, person.id, is_admin=True),
    "creates courses": lambda school, person: change(school, User, person.id, can_teach=True),
    "instructor here": lambda school, person: change(school, Seat, person.seat_id, role=Role.INSTRUCTOR),
    "in another course": lambda school, person: seat_in(school, school.course(), person),
    "removed from another course": lambda school, person: seat_in(school, school.course(), person, active=False),
}


def test_a_link_sets_the_password_once_and_is_logged(server, school, course):
    student = school.person(course)
    replaced, link = (issue(course, student).json()["secret"] for _ in range(2))
    assert student.login in server.client().get(link).text
    assert is_signed_in(student.http)
    assert use(server, replaced).status_code == 404
    assert holder(server, use(server, link)).get("/api/account").json()["id"] == student.id
    assert not is_signed_in(student.http)
    assert sign_in(server.client(), student.login).status_code == 200
    assert use(server, link).status_code == 404
    with school.site.database.read() as session:
        logged = session.query(Event).filter_by(course_id=course.id, seat_id=student.seat_id).all()
    assert [event.actor_id for event in logged] == [course.instructor.id] * 2


@pytest.mark.parametrize("how", BEYOND_REACH)
def test_reach_is_checked_when_a_link_is_made_and_when_it_is_used(server, school, course, how):
    student = school.person(course)
    link = issue(course, student).json()["secret"]
    BEYOND_REACH[how](school, student)
    assert [issue(course, student).status_code, use(server, link).status_code] == [403, 403]
    assert is_signed_in(student.http)


@pytest.mark.parametrize("demotion", [{"role": Role.ASSISTANT}, {"active": False}])
def test_a_link_ends_with_its_issuers_role(server, school, course, demotion):
    link = issue(course, school.person(course)).json()["secret"]
    change(school, Seat, course.instructor.seat_id, **demotion)
    assert use(server, link).status_code == 403


def test_a_link_expires(server, school, course):
    link = issue(course, school.person(course)).json()["secret"]
    change(school, Link, digest(key_of(link)), expires_at=now() - timedelta(seconds=1))
    assert use(server, link).status_code == 404


def test_only_the_courses_instructors_reset_its_seats(school, course):
    path = f"/seats/{school.person(course).seat_id}/reset"
    other = school.course()
    assert school.person(course, "assistant").http.post(course.api + path).status_code == 403
    assert other.instructor.http.post(course.api + path).status_code == 403
    assert other.instructor.http.post(other.api + path).status_code == 404


@pytest.mark.parametrize("right", ["is_admin", "can_teach"])
def test_an_instructor_who_took_an_account_does_not_rise_with_it(server, school, course, right):
    student = school.person(course)
    taken = holder(server, use(server, issue(course, student).json()["secret"]))
    reply = school.person(is_admin=True).http.patch(f"/api/admin/users/{student.id}", json={right: True})
    assert not is_signed_in(taken)
    assert sign_in(server.client(), student.login).status_code == 401
    assert holder(server, use(server, reply.json()["secret"])).get("/api/account").json()[right]


def test_after_a_reset_only_an_administrators_opens_the_way_to_another_courses_staff(server, school, course):
    student, other = school.person(course), school.course()
    taken = holder(server, use(server, issue(course, student).json()["secret"]))
    with school.site.database.write() as session:
        check_promotion(session, student.id, course.id, Role.ASSISTANT)
        session.add(seat := Seat(course_id=other.id, role=Role.ASSISTANT))
        session.flush()
        accept = f"/api/invitations/{key_of(issue_link(session, 'invitation', seat_id=seat.id))}"
    assert taken.post(accept).status_code == 409
    third = school.course()
    taken.post("/api/join", json={"code": third.join_code})
    with school.site.database.read() as session:
        seat_id = session.query(Seat).filter_by(course_id=third.id, user_id=student.id).one().id
    assert third.instructor.http.patch(f"{third.api}/seats/{seat_id}", json={"role": "assistant"}).status_code == 409
    link = school.person(is_admin=True).http.post(f"/api/admin/users/{student.id}/reset").json()["secret"]
    assert holder(server, use(server, link)).post(accept).status_code == 200


@pytest.mark.sqlite_only
def test_the_command_resets_an_administrator(server, school):
    def run(login):
        command = [COMMAND, "reset-password", login, "--data-dir", server.data_dir]
        return subprocess.run(command, capture_output=True, text=True, env=clean_environment())

    admin = school.person(is_admin=True)
    link = run(admin.login.upper()).stdout.split()[-1]
    assert holder(server, use(server, link)).get("/api/account").json()["is_admin"]
    unknown = run("nobody")
    assert (unknown.returncode, unknown.stderr) == (2, "Error: No account has that login.\n")


def test_restoring_an_assistant_lets_no_former_instructor_back_in(server, school, course):
    colleague, assistant = school.person(course, "instructor"), school.person(course, "assistant")
    colleague.http.post(f"{course.api}/seats/{assistant.seat_id}/remove").raise_for_status()
    taken = holder(server, use(server, issue(course, assistant).json()["secret"]))
    colleague.http.post(f"{course.api}/seats/{course.instructor.seat_id}/remove").raise_for_status()
    assert colleague.http.post(f"{course.api}/seats/{assistant.seat_id}/restore").status_code == 200
    assert taken.get(f"{course.api}/seats").status_code == 401


def test_an_account_that_an_instructor_reset_becomes_no_instructor(school, course):
    seat = f"{course.api}/seats/{school.person(course, reset_by=course.instructor.id).seat_id}"
    statuses = [course.instructor.http.patch(seat, json={"role": role}).status_code for role in Role]
    assert dict(zip(Role, statuses, strict=True)) == {Role.STUDENT: 200, Role.ASSISTANT: 200, Role.INSTRUCTOR: 409}


LEAVING = {
    "removed": lambda http, seat: http.post(f"{seat}/remove"),
    "demoted": lambda http, seat: http.patch(seat, json={"role": "assistant"}),
    "seat freed": lambda http, seat: http.post(f"{seat}/free"),
    "seat erased": lambda http, seat: http.delete(seat),
}


@pytest.mark.parametrize(("how", "role"), list(zip(LEAVING, ["assistant", "student"] * 2, strict=True)))
def test_an_instructor_who_leaves_keeps_no_account_that_they_reset(server, school, course, how, role):
    colleague, owner, bystander = (school.person(course, each) for each in ("instructor", role, "student"))
    taken = holder(server, use(server, issue(course, owner).json()["secret"]))
    change(school, User, bystander.id, reset_by=colleague.id)
    LEAVING[how](colleague.http, f"{course.api}/seats/{course.instructor.seat_id}").raise_for_status()
    assert not is_signed_in(taken)
    assert sign_in(server.client(), owner.login).status_code == 401
    assert is_signed_in(bystander.http)
    assert "need a new reset link" in colleague.http.get(f"{course.path}/log").text
    link = colleague.http.post(f"{course.api}/seats/{owner.seat_id}/reset").json()["secret"]
    assert is_signed_in(holder(server, use(server, link)))


def test_an_instructor_whose_account_is_erased_keeps_none_that_they_reset(server, school, course):
    school.person(course, "instructor")
    taken = holder(server, use(server, issue(course, school.person(course, "assistant")).json()["secret"]))
    school.person(is_admin=True).http.delete(f"/api/admin/users/{course.instructor.id}").raise_for_status()
    assert not is_signed_in(taken)


def test_leaving_one_course_spares_the_accounts_of_another(school, course):
    student, other = school.person(course, reset_by=course.instructor.id), school.course()
    seat = seat_in(school, other, course.instructor, role=Role.INSTRUCTOR)
    other.instructor.http.post(f"{other.api}/seats/{seat.id}/remove").raise_for_status()
    assert is_signed_in(student.http)


def test_leaving_an_unrelated_course_spares_a_student_who_has_since_joined_a_third(school, course):
    student, other = school.person(course, reset_by=course.instructor.id), school.course()
    seat_in(school, school.course(), student)
    seat = seat_in(school, other, course.instructor, role=Role.INSTRUCTOR)
    other.instructor.http.post(f"{other.api}/seats/{seat.id}/remove").raise_for_status()
    assert is_signed_in(student.http)


def test_erasing_its_seat_first_keeps_no_account_for_an_instructor_who_leaves(school, course):
    colleague, student = school.person(course, "instructor"), school.person(course, reset_by=course.instructor.id)
    seat_in(school, school.course(), student)
    course.instructor.http.delete(f"{course.api}/seats/{student.seat_id}").raise_for_status()
    colleague.http.post(f"{course.api}/seats/{course.instructor.seat_id}/remove").raise_for_status()
    assert not is_signed_in(student.http)
