import re

import pytest
from playwright.sync_api import expect

from tests.browser.access import access_faults
from tests.browser.pages import LAPTOP, PHONE
from tests.entering import PASSWORD, is_signed_in, new_account, setup_links, sign_up
from tests.servers import Server


def create_account(page):
    account = new_account()
    page.get_by_label("Name", exact=True).fill(account["name"])
    page.get_by_label("E-mail or user name").fill(account["login"])
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    return account["login"]


def sign_in(page, login, password=PASSWORD):
    page.get_by_label("E-mail or user name").fill(login)
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")


def test_from_the_first_link_to_a_second_instructor(visit, tmp_path):
    with Server(tmp_path / "data", env={"FAIRLADDER_GUESTS": "off"}) as server:
        page = visit(server).open(setup_links(server)[0])
        assert access_faults(page) == []
        create_account(page)
        expect(page).to_have_url(f"{server.url}/courses")
        page.get_by_role("link", name="Account", exact=True).click()
        page.get_by_role("link", name="Administration").click()
        page.get_by_role("button", name="Add an instructor").click()
        page.get_by_label("Name", exact=True).fill("Second Instructor")
        page.get_by_label("E-mail or user name").fill("second")
        page.get_by_role("button", name="Create account").click()

        second = visit(server).open(page.get_by_label("Shown once").input_value())
        assert access_faults(second) == []
        second.get_by_label("Password").fill(PASSWORD)
        second.get_by_role("button", name="Set password").click()
        expect(second).to_have_url(f"{server.url}/courses")


def test_a_guest_joins_a_course_and_keeps_their_draft(guest, course):
    rung = guest.workspace()
    page = rung.page
    with page.expect_response(lambda reply: reply.request.method == "PUT"):
        rung.write("kept = 1")
    page.goto(f"/join?code={course.join_code}")
    expect(page.get_by_label("Keep the work")).to_be_checked()
    create_account(page)
    expect(page.locator("#toast")).to_contain_text("you are in the course")
    assert page.request.get("/api/rungs/read-the-gap/draft").json()["code"] == "kept = 1"


def test_a_typed_code_survives_signing_in(guest, server, course):
    login, _ = sign_up(server)
    page = guest.open("/join")
    page.get_by_label("Course code").fill(course.join_code)
    page.get_by_role("main").get_by_role("link", name="Sign in").click()
    expect(page).to_have_url(re.compile("/sign-in"))
    sign_in(page, login, "a mistake")
    expect(page.get_by_role("alert")).to_contain_text("do not match")
    page.get_by_role("button", name="Show password").click()
    expect(page.get_by_label("Password")).to_have_attribute("type", "text")
    sign_in(page, login)
    page.get_by_role("button", name="Join").click()
    expect(page.locator("#toast")).to_contain_text(course.name)


def test_a_token_is_shown_once_and_revoked(guest, server):
    page = guest.open("/account")
    sign_in(page, sign_up(server)[0])
    page.get_by_label("Label").fill("Notebook")
    page.get_by_role("button", name="Create token").click()
    script = server.client(headers={"Authorization": f"Bearer {page.get_by_label('Shown once').input_value()}"})
    page.get_by_role("button", name="Done").click()
    assert is_signed_in(script)
    page.get_by_role("button", name="Revoke Notebook").click()
    expect(page.locator("#toast")).to_contain_text("no longer works")
    assert not is_signed_in(script)
    page.get_by_role("button", name="Sign out", exact=True).click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()


def test_accounts_are_erased_by_their_owner_or_an_administrator(visit_as, school):
    leaver, other = school.person(), school.person()
    page = visit_as(leaver).open("/account")
    page.get_by_role("button", name="Erase my account").click()
    page.get_by_label("to confirm").fill(leaver.login)
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()

    page = visit_as(school.person(is_admin=True)).open(f"/admin?q={other.login}")
    page.on("dialog", lambda asked: asked.accept())
    page.get_by_role("button", name="Manage").click()
    page.get_by_role("button", name="Erase").click()
    expect(page.locator("#toast")).to_contain_text("rased")
    assert [is_signed_in(leaver.http), is_signed_in(other.http)] == [False, False]


@pytest.mark.parametrize(("viewport", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_pages_are_accessible(visit, visit_as, school, viewport, scheme):
    admin = school.person(is_admin=True, name="Long" * 30)
    admin.http.post("/api/admin/users", json=new_account())
    options = {"viewport": viewport, "color_scheme": scheme}
    stranger, member = visit(school.server, **options), visit_as(admin, **options)
    for visitor, paths in [(stranger, ["/sign-in", "/join"]), (member, ["/account", "/admin/log", "/admin"])]:
        for path in paths:
            page = visitor.open(path)
            assert access_faults(page) == [], path
    page.get_by_role("button", name="Manage").first.click()
    assert access_faults(page) == []
