"""Launching and deep linking in a browser, from a platform on another site."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.answers import RUNG
from tests.browser.access import access_faults
from tests.browser.pages import PHONE
from tests.lti_platform import INSTRUCTOR, LEARNER, Click, Context, Link, Member, Platform


@pytest.fixture
def platform(server):
    with Platform(tool_url=server.url) as running:
        yield running


@pytest.fixture
def arrive(visit, server, platform):
    """Makes visitors who may go to the platform as well."""
    visitors = []

    def new_visitor(**options):
        visitors.append(visit(server, **options))
        return visitors[-1]

    yield new_visitor
    for visitor in visitors:
        visitor.faults[:] = [
            each for each in visitor.faults if not each.startswith(f"Outside request: {platform.url}/")
        ]


def new_tab(page):
    with page.context.expect_page() as opened:
        page.frame_locator("iframe").get_by_role("link", name="Open Fairladder").click()
    return opened.value


def test_from_registering_a_platform_to_a_student_on_a_rung(school, platform, arrive):
    admin = arrive(storage_state=school.signed_in(school.person(is_admin=True))).open("/admin/lti")
    expect(admin.get_by_label("Initiate login URL")).to_have_value(f"{platform.tool_url}/lti/login")
    admin.get_by_role("button", name="Register a platform").click()
    for name, value in platform.details.items():
        admin.locator(f"#register [name={name}]").fill(value)
    admin.get_by_role("button", name="Register", exact=True).click()
    expect(admin.get_by_text(f"client {platform.client_id}")).to_be_visible()
    assert access_faults(admin) == []

    context, student = Context(), arrive(viewport=PHONE)
    early = student.open(platform.page(Click(Member(LEARNER), context, Link())))
    expect(early.get_by_text("not set up in Fairladder yet")).to_be_visible()

    tab = arrive().open(platform.page(Click(Member(INSTRUCTOR), context, None)))
    login = tab.locator("p strong").last.inner_text()
    assert access_faults(tab) == []
    admin.goto(f"/admin?q={quote(login)}")
    admin.get_by_role("button", name=f"Manage {login}", exact=True).click()
    admin.get_by_role("dialog").get_by_label("Can create courses").check()
    with admin.expect_response("**/api/admin/users/*"):
        admin.get_by_role("button", name="Save").click()
    tab.get_by_role("button", name="Check again").click()
    expect(tab.get_by_label("Course name")).to_have_value(context.title)
    assert access_faults(tab) == []
    tab.get_by_role("button", name="Create course").click()
    tab.get_by_label(school.site.rung(RUNG).title).check()
    assert access_faults(tab) == []
    tab.get_by_role("button", name="Add to the course").click()
    expect(tab.get_by_role("heading")).to_have_text("Links added: 1")
    (link,) = platform.links
    assert (link.custom, link.maximum) == ({"rung": RUNG}, 10)

    page = student.open(platform.page(Click(Member(LEARNER, "Sam Sample"), context, link)))
    expect(page).to_have_url(f"{platform.tool_url}/rungs/{RUNG}")
    assert page.request.get("/api/account").json()["name"] == "Sam Sample"


def test_a_frame_continues_in_a_tab_and_gets_the_chosen_links_back(school, course, platform, arrive):
    platform.register(school)
    context, teacher = Context(), arrive(storage_state=school.signed_in(course.instructor))
    page = teacher.open(platform.page(Click(Member(INSTRUCTOR), context, None), framed=True))
    tab = new_tab(page)
    tab.get_by_role("button", name=f"Use {course.name}").click()
    tab.get_by_label("The whole module").first.check()
    with tab.expect_event("close"):
        tab.get_by_role("button", name="Add to the course").click(no_wait_after=True)
    expect(page.frame_locator("iframe").get_by_role("heading")).to_have_text("Links added: 1")

    (link,) = platform.links
    tab = new_tab(arrive().open(platform.page(Click(Member(LEARNER), context, link), framed=True)))
    expect(tab).to_have_url(f"{platform.tool_url}/lessons/{link.custom['module']}")
    assert course.name in tab.request.get("/api/courses").text()


def test_a_tab_whose_frame_has_gone_returns_the_links_itself(school, platform, arrive):
    platform.register(school).set_up(school.server.client(), teacher := Member(INSTRUCTOR), context := Context())
    page = arrive().open(platform.page(Click(teacher, context, None), framed=True))
    tab = new_tab(page)
    tab.get_by_label("The whole module").first.check()
    page.close()
    tab.get_by_role("button", name="Add to the course").click()
    expect(tab.get_by_role("heading")).to_have_text("Links added: 1")


def test_a_refusal_can_be_read_in_the_frame(platform, arrive):
    page = arrive().open(platform.page(Click(Member(LEARNER), Context(), Link()), framed=True))
    expect(page.frame_locator("iframe").get_by_text("No platform with the issuer")).to_be_visible()
