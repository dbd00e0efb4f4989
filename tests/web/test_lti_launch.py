"""What a launch must prove, against a platform that is built on another library."""

import threading
import time
from contextlib import ExitStack, closing
from datetime import timedelta
from html import unescape
from http.client import HTTPConnection
from urllib.parse import urlencode

import jwt
import pytest
from sqlalchemy import func, select

from fairladder.db.models import Base, now
from fairladder.services.lti.handshake import State
from tests.answers import RUNG
from tests.lti_platform import CLAIM, INSTRUCTOR, LEARNER, Click, Context, Link, Member, Platform, key_pair


@pytest.fixture(scope="module")
def platform(school):
    with Platform(tool_url=school.server.url) as running:
        yield running.register(school)


@pytest.fixture(scope="module")
def context(server, platform):
    made = Context()
    assert platform.set_up(server.client(), Member(INSTRUCTOR), made).status_code == 303
    return made


@pytest.fixture
def click(context):
    return Click(Member(LEARNER), context, Link({"rung": RUNG}))


@pytest.fixture
def client(server):
    return server.client()


def assert_refused(client, reply, cause):
    assert reply.status_code in (400, 403)
    assert cause in unescape(reply.text)
    assert client.get("/api/account").status_code == 401


def test_a_launch_signs_in_and_lands_on_its_rung(platform, client, click):
    assert platform.launch(client, click).headers["location"] == f"/rungs/{RUNG}"
    assert client.get("/api/account").json()["name"] == click.member.name
    assert not [name for name in client.cookies if "_lti_" in name]


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"aud": "another tool"}, "another audience"),
        ({"azp": "another tool"}, "another audience"),
        ({"iss": "https://elsewhere.example"}, "another issuer"),
        ({"sub": ""}, "“sub”"),
        ({f"{CLAIM}deployment_id": "<b>other"}, "deployment “<b>other” is not registered"),
        ({f"{CLAIM}target_link_uri": "https://elsewhere.example/lti/launch"}, "is not on this server"),
        ({f"{CLAIM}target_link_uri": None}, "is not on this server"),
        ({f"{CLAIM}version": "1.1.0"}, "“version”"),
        ({f"{CLAIM}message_type": "LtiSubmissionReviewRequest"}, "“message_type”"),
        ({f"{CLAIM}message_type": "LtiDeepLinkingRequest"}, "“deep_linking_settings”"),
        ({f"{CLAIM}resource_link": None}, "“resource_link”"),
        ({f"{CLAIM}context": None}, "“context”"),
        ({f"{CLAIM}roles": "Learner"}, "“roles”"),
        ({f"{CLAIM}custom": {"rung": "gone"}}, "rung “gone”"),
    ],
)
def test_a_wrong_claim_is_refused_by_name(platform, client, click, claims, cause):
    click.claims = claims
    reply = platform.launch(client, click)
    assert_refused(client, reply, cause)
    assert "<b>" not in reply.text


def test_an_expired_token_is_refused(platform, client, click):
    click.lifetime = -120
    assert_refused(client, platform.launch(client, click), "it has expired")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"key": "stranger"}, "signature is wrong"),
        ({"headers": {"kid": "unknown"}}, "does not publish"),
        ({"algorithm": "none"}, "not signed with RS256"),
        ({"claims": {"nonce": "another"}}, "nonce"),
        ({"claims": {"iat": time.time() + 86400}}, "“iat”"),
    ],
)
def test_a_token_that_was_signed_again_is_refused(platform, client, click, change, cause):
    form = platform.begin(client, click)
    claims = jwt.decode(form["id_token"], options={"verify_signature": False}) | change.get("claims", {})
    headers = change.get("headers", {"kid": jwt.get_unverified_header(form["id_token"])["kid"]})
    key = None if "algorithm" in change else key_pair(change.get("key", "platform"))[0]
    form["id_token"] = jwt.encode(claims, key, change.get("algorithm", "RS256"), headers)
    assert_refused(client, client.post("/lti/launch", data=form), cause)


def test_a_launch_works_once_even_with_its_cookie(server, platform, client, click):
    form = platform.begin(client, click)
    twin = server.client(cookies=dict(client.cookies))
    assert client.post("/lti/launch", data=form).status_code == 303
    assert_refused(twin, twin.post("/lti/launch", data=form), "used already")


def test_a_launch_works_only_in_the_browser_that_began_it(server, platform, client, click):
    form, other = platform.begin(client, click), server.client()
    platform.begin(other, click)
    assert_refused(other, other.post("/lti/launch", data=form), "did not begin in this browser")
    assert client.post("/lti/launch", data=form).status_code == 303


def test_a_state_that_is_altered_or_old_is_refused(school, platform, client, click):
    form = platform.begin(client, click)
    old = State.unseal(school.site, form["state"]).model_copy(update={"expires_at": now() - timedelta(seconds=1)})
    for state, cause in ((f"x{form['state']}", "not made by this server"), (old.seal(school.site), "lapsed")):
        assert_refused(client, client.post("/lti/launch", data=form | {"state": state}), cause)
    assert_refused(client, client.post("/lti/set-up", data={"ticket": form["state"]}), "not made by this server")


def test_tabs_that_launch_at_once_all_work_and_share_a_session(platform, client, click):
    first, second = platform.begin(client, click), platform.begin(client, click)
    assert client.post("/lti/launch", data=second).status_code == 303
    session = {name: value for name, value in client.cookies.items() if "session" in name}
    assert client.post("/lti/launch", data=first).status_code == 303
    assert session.items() <= dict(client.cookies).items()


def test_launches_that_wait_for_a_platforms_keys_hold_up_nobody_else(school, client, platform, click):
    asked, released, person = threading.Event(), threading.Event(), school.person()
    with Platform(tool_url=school.server.url) as hanging, ExitStack() as cleanup:
        cleanup.callback(released.set)
        hanging.register(school).get_jwks = lambda: asked.set() or (released.wait(30) and {"keys": []})
        form = urlencode(hanging.begin(client, click))
        cookies = "; ".join(f"{name}={value}" for name, value in client.cookies.items())
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": cookies}
        waiting = [HTTPConnection(client.base_url.host, client.base_url.port, timeout=30) for _ in range(50)]
        for each in waiting:
            cleanup.enter_context(closing(each)).request("POST", "/lti/launch", form, headers)
        assert asked.wait(30)
        assert person.http.get("/api/account").status_code == 200
        assert platform.launch(school.server.client(), click).status_code == 303
        released.set()
        assert {each.getresponse().status for each in waiting} == {403}  # Had the wait timed out, it would be 429.


def test_the_platforms_own_refusal_is_shown(platform, client, click):
    form = {"state": platform.begin(client, click)["state"], "error": "login_required"}
    assert_refused(client, client.post("/lti/launch", data=form), "login_required")


def test_a_login_needs_a_known_platform_and_our_own_target(platform, client):
    login = {"iss": platform.url, "login_hint": "1", "target_link_uri": f"{platform.tool_url}/lti/launch"}
    assert client.post("/lti/login", data=login, headers={"Origin": platform.url}).status_code == 303
    for change, cause in [
        ({"iss": "https://elsewhere.example"}, "is registered"),
        ({"client_id": "other"}, "client id “other”"),
        ({"target_link_uri": f"{platform.tool_url}.elsewhere.example/"}, "is not on this server"),
    ]:
        assert_refused(client, client.get("/lti/login", params=login | change), cause)


def test_strangers_store_nothing(school, platform, client, click):
    def rows():
        tables = [table for name, table in Base.metadata.tables.items() if name.startswith(("lti_", "users", "tokens"))]
        with school.site.database.read() as session:
            return [session.scalar(select(func.count()).select_from(table)) for table in tables]

    before = rows()
    form = platform.begin(client, click) | {"id_token": "not.a.token"}
    assert_refused(client, client.post("/lti/launch", data=form), "malformed")
    assert rows() == before


def test_only_the_small_pages_can_be_framed_or_posted_to(platform, client, click):
    def can_be_framed(reply):
        return "frame-ancestors *" in reply.headers["content-security-policy"]

    framed = client.get(platform.login_url(click), headers={"Sec-Fetch-Dest": "iframe"})
    assert (framed.status_code, can_be_framed(framed), dict(client.cookies)) == (200, True, {})
    assert can_be_framed(client.get("/lti/launch"))
    set_up = platform.launch(client, Click(Member(INSTRUCTOR), Context(), Link()))
    choose = platform.launch(client, Click(Member(INSTRUCTOR), click.context, None))
    for page in (set_up, choose, client.get("/")):
        assert (page.status_code, can_be_framed(page)) == (200, False)
        assert "form-action 'self';" in page.headers["content-security-policy"]
    for path in ("/lti/set-up", "/lti/choose", "/lti/return"):
        assert "another site" in client.post(path, headers={"Origin": platform.url}).text


def test_the_keyset_holds_no_private_part(client):
    (key,) = client.get("/lti/jwks").json()["keys"]
    assert key.keys() == {"kty", "n", "e", "kid", "alg", "use"}


def test_an_administrator_edits_and_removes_a_platform(school, client):
    admin = school.person(is_admin=True).http
    with Platform(tool_url=school.server.url) as platform:
        details, platform.admin = platform.details, admin
        assert admin.post("/api/admin/lti", json=details | {"jwks_url": "http://lms.example/k"}).status_code == 422
        admin.post("/api/admin/lti", json=details | {"deployments": ""}).raise_for_status()
        assert admin.post("/api/admin/lti", json=details).status_code == 409
        path = f"/api/admin/lti/{admin.get('/api/admin/lti').json()[-1]['id']}"
        click = Click(Member(INSTRUCTOR), Context(), Link())
        assert_refused(client, platform.launch(client, click), platform.deployment)
        admin.put(path, json=details | {"deployments": f" 7, {platform.deployment}\n"}).raise_for_status()
        assert platform.set_up(client, click.member, click.context).status_code == 303
        assert admin.put(path, json=details | {"issuer": "https://moved.example"}).json()["field"] == "issuer"
        admin.delete(path).raise_for_status()
        assert "No platform" in client.get(platform.login_url(click)).text
        assert click.context.title in client.get("/courses").text
