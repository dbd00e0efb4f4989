"""A learning platform on loopback. Its LTI messages are made and read by `lti1p3platform`, not by our code."""

import json
import re
import secrets
import threading
from dataclasses import dataclass, field
from functools import cache
from html import escape, unescape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import httpx
import jwt
from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2/"
LEARNER = [f"{VOCABULARY}membership#Learner"]
INSTRUCTOR = [f"{VOCABULARY}membership#Instructor"]
ASSISTANT = [*INSTRUCTOR, f"{VOCABULARY}membership/Instructor#TeachingAssistant"]
OBSERVER = [f"{VOCABULARY}membership#Mentor"]


def _new_id():
    return secrets.token_hex(6)


@cache
def key_pair(name):
    """The private key and the public one. Each name has its own."""
    key = JWK.generate(kty="RSA", size=2048)
    return jwt.Key.load(key.export_to_pem(private_key=True, password=None), "RS256"), key.export_to_pem().decode()


@dataclass
class Member:
    roles: list
    name: str = "Test Person"
    email: str | None = None
    subject: str = field(default_factory=_new_id)


@dataclass
class Context:
    title: str = field(default_factory=lambda: f"Fair ML {_new_id()}")
    id: str = field(default_factory=_new_id)


@dataclass
class Link:
    """An activity. With a `maximum`, it has a column in the gradebook, under the same id."""

    custom: dict = field(default_factory=dict)
    maximum: float | None = None
    title: str = "Fairladder"
    id: str = field(default_factory=_new_id)


@dataclass
class Click:
    """Someone opens a link or, with none, asks to choose some."""

    member: Member
    context: Context
    link: Link | None
    may_score: bool = True
    claims: dict = field(default_factory=dict)
    """These replace the library's own."""
    lifetime: int = 300


class _Registration(Registration):
    def get_kid(self):
        """The library would load the private key again for each token, which is slow."""
        return self.get_jwks()[0]["kid"]


class _Request(Request):
    def build_metadata(self, request):
        return {"get_data": request, "form_data": {}}


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class _Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


def _self_posting(action, fields):
    inputs = "".join(f'<input type="hidden" name="{name}" value="{escape(value)}">' for name, value in fields.items())
    return f'<form method="post" action="{escape(action)}">{inputs}</form><script>document.forms[0].submit()</script>'


class Platform(LTI1P3PlatformConfAbstract):
    """It answers as `localhost`, which to a browser is another site than the tool's `127.0.0.1`."""

    def init_platform_config(self, tool_url):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.platform = self
        self.url, self.tool_url = f"http://localhost:{self._server.server_port}", tool_url
        self.client_id, self.deployment = _new_id(), _new_id()
        self.links = []
        """Those that deep linking has made."""
        self.gradebook = {}
        """The latest score that was accepted, by link id and subject."""
        self.on_score = lambda link_id, score, request: None
        """Sees each authorised score first. To refuse it, return a status and a body."""
        self._clicks = {}
        private, public = key_pair("platform")
        self._registration = (
            _Registration()
            .set_iss(self.url)
            .set_client_id(self.client_id)
            .set_deployment_id(self.deployment)
            .set_oidc_login_url(f"{tool_url}/lti/login")
            .set_launch_url(f"{tool_url}/lti/launch")
            .set_deeplink_launch_url(f"{tool_url}/lti/launch")
            .set_tool_key_set_url(f"{tool_url}/lti/jwks")
            .set_platform_private_key(private)
            .set_platform_public_key(public)
        )

    def get_registration_by_params(self):
        return self._registration

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def details(self):
        """What an administrator enters in Fairladder."""
        urls = {f"{name}_url": f"{self.url}/{name}" for name in ("auth", "token", "jwks")}
        return {
            "name": "Campus",
            "issuer": self.url,
            "client_id": self.client_id,
            "deployments": self.deployment,
        } | urls

    def register(self, school):
        self.admin = school.person(is_admin=True).http
        self.admin.post("/api/admin/lti", json=self.details).raise_for_status()
        return self

    def approve(self, page):
        """An administrator lets the account that a set-up page names create courses."""
        login = unescape(re.search(r"the account <strong>(.+?)</strong>", page).group(1))
        found = self.admin.get("/api/admin/users", params={"q": login}).json()["users"]
        (user_id,) = (user["id"] for user in found if user["login"] == login)
        self.admin.patch(f"/api/admin/users/{user_id}", json={"can_teach": True}).raise_for_status()

    def line_item_url(self, link):
        """As Moodle's do, it has a query string."""
        return f"{self.url}/lineitems/{link.id}/lineitem?type_id=1"

    def login_url(self, click):
        self._clicks[hint := _new_id()] = click
        login = _Login(None, self)
        login.set_lti_message_hint(hint)
        return login.initiate_login(click.member.subject)

    def page(self, click, *, framed=False):
        """The address of a page that launches in its own window, or in a frame."""
        return f"{self.url}/{'frame' if framed else 'start'}?{httpx.QueryParams(login=self.login_url(click))}"

    def begin(self, client, click):
        """Takes an HTTP client as far as the form that it would post to the tool."""
        asked = client.get(self.login_url(click)).headers["location"]
        return self.authorise(dict(parse_qsl(urlsplit(asked).query)))

    def launch(self, client, click):
        return client.post("/lti/launch", data=self.begin(client, click))

    def set_up(self, client, member, context, course="new"):
        """An instructor's first launch, and their answer to the page that it shows."""
        ticket = hidden_fields(page := self.launch(client, Click(member, context, Link())))
        if course == "new" and "Create course" not in page.text:
            self.approve(page.text)
        return client.post("/lti/set-up", data=ticket | {"course": course, "name": context.title, "time_zone": "UTC"})

    def authorise(self, asked):
        click = self._clicks.pop(asked["lti_message_hint"])  # As in Moodle, a hint works once.
        fixed = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
        expected = fixed | {"login_hint": click.member.subject, "redirect_uri": f"{self.tool_url}/lti/launch"}
        assert expected.items() <= asked.items()
        launch, member, link = _Launch(_Request(asked), self), click.member, click.link
        launch.set_user_data(member.subject, member.roles, member.name, member.email)
        launch.set_launch_context_claim(click.context.id, context_title=click.context.title)
        column = self.line_item_url(link) if link and link.maximum else None
        launch.set_ags(f"{self.url}/lineitems?type_id=1", column, False, scores_service_enabled=click.may_score)
        if link:
            launch.set_resource_link_claim(link.id, title=link.title)
            launch.set_custom_parameters_claim(link.custom)
        else:
            launch.set_dl(f"{self.url}/chosen", accept_types={"ltiResourceLink"}, extra_data="opaque")
        launch.set_extra_claims(click.claims)
        launch.set_id_token_expiration(click.lifetime)
        made = launch.lti_launch()
        return {"id_token": made["id_token"], "state": made["state"]}

    def add_links(self, form):
        """The library checks the signature and the message type. The rest is checked here."""
        claims = self.tool_validate_and_decode(form["JWT"])
        assert (claims["iss"], claims["aud"]) == (self.client_id, self.url)
        assert (claims[f"{CLAIM}deployment_id"], claims[f"{CLAIM}version"]) == (self.deployment, "1.3.0")
        assert claims["https://purl.imsglobal.org/spec/lti-dl/claim/data"] == "opaque"
        assert {"nonce", "exp", "iat"} <= claims.keys()
        items = self.validate_deeplinking_resp(form)
        assert all(item["url"] == f"{self.tool_url}/lti/launch" for item in items)
        made = [Link(item["custom"], item.get("lineItem", {}).get("scoreMaximum"), item["title"]) for item in items]
        self.links += made
        return made

    def take_score(self, link_id, score, request):
        if not self.validate_token(request.headers["Authorization"].removeprefix("Bearer "), [SCORE_SCOPE]):
            return 401, {"error": "The token lacks the score scope."}
        if refusal := self.on_score(link_id, score, request):
            return refusal
        self.gradebook[link_id, score["userId"]] = score
        return 200, {}

    def answer(self, request, body):
        """A status, and a page or JSON."""
        url = urlsplit(request.path)
        if column := re.fullmatch(r"/lineitems/(\w+)/lineitem/scores\?type_id=1", request.path):
            return self.take_score(column[1], json.loads(body), request)
        fields = dict(parse_qsl(body or url.query))
        match url.path:
            case "/jwks":
                return 200, self.get_jwks()
            case "/token":
                return 200, self.get_access_token(fields)
            case "/frame":
                return 200, f'<iframe title="Tool" width="800" height="500" src="/start?{escape(url.query)}"></iframe>'
            case "/start":
                action, _, query = fields["login"].partition("?")
                return 200, _self_posting(action, dict(parse_qsl(query)))
            case "/auth":
                return 200, _self_posting(fields["redirect_uri"], self.authorise(fields))
            case "/chosen":
                return 200, f"<h1>Links added: {len(self.add_links(fields))}</h1>"
        return 404, {"error": "There is nothing at this address."}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        status, content = self.server.platform.answer(self, body)
        is_page = isinstance(content, str)
        reply = (content if is_page else json.dumps(content)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8" if is_page else "application/json")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


def hidden_fields(page):
    """Those of one of the tool's pages."""
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)">', page.text))
