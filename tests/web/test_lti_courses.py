"""Where a launch puts people: courses, seats, roles and links."""

import re

import pytest
from sqlalchemy import select

from fairladder.db.models import Draft, ExternalIdentity, LtiContext, LtiLineItem, Role, Seat, User
from fairladder.web.cookies import cookie_name
from tests.answers import RUNG
from tests.lti_platform import (
    ASSISTANT,
    CLAIM,
    INSTRUCTOR,
    LEARNER,
    OBSERVER,
    VOCABULARY,
    Click,
    Context,
    Link,
    Member,
    Platform,
    hidden_fields,
)

ELSEWHERE = [f"{VOCABULARY}institution/person#{name}" for name in ("Instructor", "Administrator")]
ELSEWHERE += [f"{VOCABULARY}system/person#SysAdmin"]


@pytest.fixture(scope="module")
def platform(school):
    with Platform(tool_url=school.server.url) as running:
        yield running.register(school)


class Linked:
    """A platform's course, which its instructor has linked to one that they had here."""

    def __init__(self, school, platform, course):
        self.school, self.platform, self.course = school, platform, course
        self.teacher, self.context = Member(INSTRUCTOR), Context()
        self.browser = self.browser_of(school.person(course, "instructor"))
        assert platform.set_up(self.browser, self.teacher, self.context, course.id).status_code == 303

    def browser_of(self, person):
        client = self.school.server.client()
        client.cookies.set(cookie_name(self.school.site), person.token, "127.0.0.1")
        return client

    def launch(self, member, link=None, client=None, **options):
        click = Click(member, self.context, link or Link(), **options)
        return self.platform.launch(client or self.school.server.client(), click)

    def seat(self, member):
        theirs = select(Seat).join(ExternalIdentity, ExternalIdentity.user_id == Seat.user_id)
        with self.school.site.database.read() as session:
            return session.scalar(theirs.where(ExternalIdentity.subject == member.subject))

    def relaunch(self, member, roles):
        member.roles = roles
        status, seat = self.launch(member).status_code, self.seat(member)
        return status, seat and seat.active and seat.role

    def choose(self, items, **options):
        page = self.platform.launch(self.browser, Click(self.teacher, self.context, None, **options))
        return self.browser.post("/lti/choose", data=hidden_fields(page) | items)

    def returned(self, chosen):
        return self.platform.add_links(hidden_fields(self.browser.post("/lti/return", data=hidden_fields(chosen))))


@pytest.fixture
def linked(school, platform, course):
    return Linked(school, platform, course)


def test_only_roles_in_the_course_count(school, linked):
    for roles, outcome in [
        (LEARNER + ELSEWHERE, (303, Role.STUDENT)),
        (["Learner"], (303, Role.STUDENT)),
        ([f"{VOCABULARY}membership/Learner#Instructor"], (303, Role.STUDENT)),
        (ASSISTANT, (303, Role.ASSISTANT)),
        (INSTRUCTOR + ELSEWHERE, (303, Role.INSTRUCTOR)),
        *((roles, (403, None)) for roles in (ELSEWHERE, OBSERVER, ["https://lms.example/roles#Instructor"], [])),
    ]:
        member = Member([])
        assert linked.relaunch(member, roles) == outcome, roles
        if seat := linked.seat(member):
            with school.site.database.read() as session:
                user = session.get(User, seat.user_id)
            assert (user.course_id, user.is_admin, user.can_teach) == (linked.course.id, False, False)


def test_a_seat_follows_the_platform(linked):
    member = Member([])
    assert linked.relaunch(member, LEARNER) == (303, Role.STUDENT)
    assert linked.relaunch(member, INSTRUCTOR) == (303, Role.INSTRUCTOR)
    assert linked.relaunch(member, OBSERVER) == (403, False)
    assert linked.relaunch(member, LEARNER) == (303, Role.STUDENT)
    assert linked.relaunch(member, ELSEWHERE) == (403, Role.STUDENT)  # As when the course has ended.


def test_what_an_instructor_did_to_a_seat_holds(linked, course):
    linked.launch(member := Member(LEARNER))
    path = f"{course.api}/seats/{linked.seat(member).id}"
    course.instructor.http.patch(path, json={"role": "assistant"}).raise_for_status()
    assert linked.relaunch(member, LEARNER) == (303, Role.ASSISTANT)
    course.instructor.http.post(f"{path}/remove").raise_for_status()
    for roles in (LEARNER, OBSERVER, INSTRUCTOR):
        assert linked.relaunch(member, roles) == (403, False)


def test_an_account_that_an_outsider_reset_is_not_promoted(school, linked):
    linked.launch(member := Member(LEARNER))
    outsider, seat = school.person(), linked.seat(member)
    with school.site.database.write() as session:
        session.get(User, seat.user_id).reset_by = outsider.id
    assert linked.relaunch(member, ASSISTANT) == (400, Role.STUDENT)


def test_an_instructor_whom_the_platform_demotes_keeps_no_account_that_they_reset(school, linked, course):
    student = school.person(course, reset_by=linked.seat(linked.teacher).user_id)
    assert linked.relaunch(linked.teacher, LEARNER) == (303, Role.STUDENT)
    assert student.http.get("/api/account").status_code == 401


def test_teaching_a_sandbox_on_the_platform_opens_no_model_answers(server, school, platform):
    client, member = server.client(), Member(INSTRUCTOR, email="sandbox@example.edu")
    click = Click(member, Context(), Link())
    page = platform.launch(client, click)
    form = hidden_fields(page) | {"course": "new"}
    assert client.post("/lti/set-up", data=form).status_code == 422
    assert client.get(f"/api/rungs/{RUNG}/answers").status_code == 401
    assert member.email in page.text
    assert "Create course" not in platform.launch(client, click).text
    assert school.person(is_admin=True).http.get("/admin/log").text.count(click.context.title) == 1

    platform.approve(page.text)
    assert client.post("/lti/set-up", data=form).status_code == 303
    assert client.get(f"/api/rungs/{RUNG}/answers").json()["answers"]


def test_someone_signed_in_who_may_create_courses_needs_no_second_approval(platform, linked, course):
    client = linked.browser_of(course.instructor)
    page = platform.launch(client, Click(Member(INSTRUCTOR), Context(), Link()))
    assert client.post("/lti/set-up", data=hidden_fields(page) | {"course": "new"}).status_code == 303


def test_an_address_claims_no_account_and_no_seat(school, linked, course):
    holder, staff = school.person(course), course.instructor.http
    staff.post(f"{course.api}/seats", json={"login": f"listed{course.id}@example.edu"}).raise_for_status()
    for email in (holder.login, f"listed{course.id}@example.edu"):
        linked.launch(member := Member(LEARNER, email=email))
        seat = linked.seat(member)
        assert (seat.user_id != holder.id, seat.login) == (True, None)
    for page in ("", "/people", "/gradebook", f"/students/{seat.id}"):
        assert ">None<" not in staff.get(course.path + page).raise_for_status().text
    assert "None" not in staff.get(f"{course.api}/gradebook.csv").raise_for_status().text


def test_a_guest_keeps_their_work(school, linked):
    client = school.server.client()
    guest = school.server.guest()
    guest.put(f"/api/rungs/{RUNG}/draft", json={"code": "# mine", "base_revision": 0}).raise_for_status()
    client.cookies.set(cookie_name(school.site), guest.headers["Authorization"].split()[1], "127.0.0.1")
    linked.launch(member := Member(LEARNER), client=client)
    with school.site.database.read() as session:
        assert session.get(Draft, (linked.seat(member).user_id, RUNG)).code == "# mine"


def test_a_copied_course_waits_for_its_instructor_and_starts_afresh(server, platform, linked):
    copy, link, client = Context(), Link({"rung": RUNG}), server.client()
    linked.launch(student := Member(LEARNER), link)
    for member in (student, Member(ASSISTANT)):
        assert "not set up in Fairladder yet" in platform.launch(client, Click(member, copy, link)).text
    assert f"In use by {linked.context.title}" in platform.launch(client, Click(linked.teacher, copy, link)).text
    assert platform.set_up(client, linked.teacher, copy).headers["location"] != linked.course.path
    platform.launch(client, Click(student, copy, link))
    with linked.school.site.database.read() as session:
        course_id = session.scalar(select(LtiContext.course_id).filter_by(key=copy.id))
        assert session.get(User, linked.seat(student).user_id).course_id == course_id != linked.course.id


def test_linking_needs_a_seat_as_the_courses_instructor(school, platform, linked, course):
    for client in (school.server.client(), linked.browser_of(school.person(course, "assistant"))):
        reply = platform.set_up(client, member := Member(INSTRUCTOR), Context(), course.id)
        assert "not signed in as an instructor" in reply.text
        assert linked.seat(member) is None


def test_setting_up_is_bound_to_the_browser_and_survives_a_taken_name(server, platform, course):
    client = server.client()
    page = platform.launch(client, Click(Member(INSTRUCTOR), Context(), Link()))
    platform.approve(page.text)
    form = hidden_fields(page) | {"course": "new", "name": course.name}
    assert server.client().post("/lti/set-up", data=form).status_code == 403
    assert "Another course has that name" in client.post("/lti/set-up", data=form).text
    twin = server.client(cookies=dict(client.cookies))
    assert client.post("/lti/set-up", data=form | {"name": f"{course.name} again"}).status_code == 303
    assert "set up already" in twin.post("/lti/set-up", data=form).text


def test_a_launch_notes_what_its_column_grades(school, platform, linked):
    def noted():
        query = select(LtiLineItem.url, LtiLineItem.rung, LtiLineItem.module, LtiContext.may_score).join(LtiContext)
        with school.site.database.read() as session:
            return session.execute(query.where(LtiContext.key == linked.context.id)).all()

    link, module = Link({"rung": RUNG}, 10), school.site.rung(RUNG).module
    linked.launch(Member(LEARNER), link)
    assert noted() == [(platform.line_item_url(link), RUNG, None, True)]
    link.custom = {"module": module}
    assert linked.launch(Member(LEARNER), link, may_score=False).headers["location"] == f"/lessons/{module}"
    assert noted() == [(platform.line_item_url(link), None, module, False)]
    assert linked.launch(Member(LEARNER), claims={f"{CLAIM}custom": []}).headers["location"] == "/"


def test_a_column_is_the_same_under_another_of_the_platforms_host_names(school, platform, linked):
    other = school.site.curriculum.modules[0].rungs[1].slug
    for host, rung in [("localhost", RUNG), ("127.0.0.1", RUNG), ("127.0.0.1", other)]:
        url = platform.line_item_url(Link(id="one")).replace("localhost", host)
        service = {"https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": {"lineitem": url}}
        assert linked.launch(linked.teacher, Link({"rung": rung}), claims=service).status_code == 303
        with school.site.database.read() as session:
            graded = session.scalars(select(LtiLineItem.rung).join(LtiContext).filter_by(key=linked.context.id))
            assert graded.all() == [rung]


def test_deep_links_are_worth_the_courses_points(school, linked, course):
    module = school.site.curriculum.modules[0]
    practice = module.rungs[1].slug
    terms = {"rungs": {RUNG: {"points": 2.5}, practice: {"points": 0}}}
    course.instructor.http.patch(f"{course.api}/term", json=terms).raise_for_status()
    links = linked.returned(linked.choose({"item": [f"module:{module.slug}", f"rung:{RUNG}", f"rung:{practice}"]}))
    assert [(link.custom, link.maximum) for link in links] == [
        ({"module": module.slug}, 2.5 + 10 * (len(module.rungs) - 2)),
        ({"rung": RUNG}, 2.5),
        ({"rung": practice}, None),
    ]
    assert linked.returned(linked.choose({"item": f"rung:{RUNG}", "cancel": "true"})) == []
    assert "Tick at least one" in linked.choose({}).text
    assert "no such module or rung" in linked.choose({"item": "rung:gone"}).text


def test_only_the_member_of_staff_who_asked_can_deep_link(server, platform, linked, course):
    assert platform.launch(server.client(), Click(Member(LEARNER), linked.context, None)).status_code == 403
    page = platform.launch(linked.browser, Click(linked.teacher, linked.context, None))
    form = hidden_fields(page) | {"item": f"rung:{RUNG}"}
    assert (
        linked.browser_of(linked.school.person(course, "instructor")).post("/lti/choose", data=form).status_code == 403
    )


def test_signing_in_while_setting_up_brings_that_accounts_courses(school, platform, course):
    client = school.server.client()
    page = platform.launch(client, Click(Member(INSTRUCTOR), Context(), Link()))
    assert course.name not in page.text
    client.cookies.set(cookie_name(school.site), course.instructor.token, "127.0.0.1")
    assert course.name in client.post("/lti/set-up", data=hidden_fields(page)).text


def test_unlinking_ends_a_removed_instructors_say_over_the_course(school, platform, linked, course):
    staff = course.instructor.http
    linked.launch(student := Member(LEARNER), Link({"rung": RUNG}, 10))
    removal = staff.post(f"{course.api}/seats/{linked.seat(linked.teacher).id}/remove")
    assert linked.relaunch(Member([]), INSTRUCTOR) == (303, Role.INSTRUCTOR)  # Whomever they enrol there.
    assert "unlink it under Grade return" in removal.json()["message"]

    (call,) = re.findall(r'data-api="DELETE ([^"]+)"', staff.get(f"{course.path}/grade-return").text)
    rival = school.course()
    assert rival.instructor.http.delete(f"/api{call}".replace(course.api, rival.api)).status_code == 404
    staff.delete(f"/api{call}").raise_for_status()
    assert "Unlinked the course from" in staff.get(f"{course.path}/log").text
    for member in (linked.teacher, other := Member(INSTRUCTOR)):
        reply = platform.set_up(school.server.client(), member, linked.context, course.id)
        assert "not signed in as an instructor" in reply.text
    assert linked.seat(other) is None

    seat = linked.seat(student)
    platform.set_up(linked.browser_of(course.instructor), Member(INSTRUCTOR), linked.context, course.id)
    assert (linked.relaunch(student, LEARNER), linked.seat(student).id) == ((303, Role.STUDENT), seat.id)
