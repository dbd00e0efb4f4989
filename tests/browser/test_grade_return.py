"""From a click on the platform to a grade in its gradebook, and what staff see when that fails."""

from playwright.sync_api import expect

from tests.answers import RUNG
from tests.browser.access import access_faults
from tests.browser.pages import PHONE, Workspace, solution
from tests.linked_course import LinkedCourse
from tests.lti_platform import INSTRUCTOR, LEARNER, Click, Context, Link, Member
from tests.lti_scores import StrictPlatform
from tests.servers import wait_for


def test_a_launch_and_a_submit_put_a_grade_in_the_platforms_gradebook(visit, school):
    with StrictPlatform(school.server).register(school) as platform:
        context, student, link = Context(), Member(LEARNER), Link({"rung": RUNG}, maximum=100)
        platform.set_up(school.server.client(), Member(INSTRUCTOR), context)
        visitor = visit(school.server)
        page = visitor.open(platform.page(Click(student, context, link)))
        page.wait_for_url(f"**/rungs/{RUNG}")
        Workspace(page).submit(solution())
        given, maximum = wait_for(lambda: platform.grade(link, student.subject))
        assert given == maximum
        visitor.faults[:] = [each for each in visitor.faults if f"request: {platform.url}/" not in each]


def test_staff_see_why_a_grade_was_refused_and_send_it_again(visit_as, school):
    with StrictPlatform(school.server) as platform:
        linked = LinkedCourse(school, platform)
        platform.refuse = lambda _: (422, {"errors": {"message": "This assignment is still unpublished"}})
        linked.override(student := linked.launched(name="Student One"), 4)
        school.person(linked.course, name="Student Two")
        wait_for(lambda: (row := linked.row(student)) and row.state == "refused")

        page = visit_as(school.person(linked.course, "assistant"), viewport=PHONE).open(
            f"{linked.course.path}/gradebook"
        )
        page.get_by_role("link", name="See why").click()
        students = page.get_by_role("list", name="Students").get_by_role("listitem")
        expect(students).to_contain_text(["This assignment is still unpublished", "Not launched"])
        assert access_faults(page) == []

        platform.refuse = lambda _: None
        page.get_by_role("button", name="Send again for Student One").press("Enter")
        wait_for(lambda: linked.row(student).state == "sent")
        assert platform.grade(linked.column, student.login) == (4, 10)
        expect(page.locator("#toast")).to_contain_text("Queued 1 grade")
        page.reload()
        expect(students.filter(has_text="Student One")).to_contain_text("Sent")

        page.once("dialog", lambda asked: asked.accept())
        page.get_by_role("button", name="Send all again").click()
        expect(page.locator("#toast")).to_contain_text("Queued 1 grade")
        wait_for(lambda: len(linked.posts(student)) == 3)


def test_an_instructor_unlinks_the_platforms_course(visit_as, school):
    with StrictPlatform(school.server) as platform:
        course = LinkedCourse(school, platform).course
        page = visit_as(course.instructor, viewport=PHONE).open(f"{course.path}/grade-return")
        assert access_faults(page) == []
        page.once("dialog", lambda asked: asked.accept())
        page.get_by_role("button", name="Unlink Fair ML").press("Enter")
        expect(page.get_by_role("heading", name="Not linked to a learning platform")).to_be_visible()
