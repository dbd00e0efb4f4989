"""Who may use each route. A route that is not here fails `test_permissions.py`."""

from tests.answers import RIGHT, RUNG
from tests.entering import PASSWORD

EVERYONE = {"stranger", "guest", "loner", "student", "assistant", "instructor", "rival", "rivals_assistant", "admin"}
KNOWN = EVERYONE - {"stranger"}
MEMBERS = KNOWN - {"guest"}
ADMIN = {"admin"}
INSTRUCTORS = {"instructor", "admin"}
STAFF = INSTRUCTORS | {"assistant"}
OWNER = {"student"}
"""Ids in a path are those of the student and of their course. The rival teaches another course."""

COURSE = "/courses/{course_id}"
API = f"/api{COURSE}"
SEAT = API + "/seats/{seat_id}"
STUDENT = API + "/students/{seat_id}"

CODE = {"json": {"code": RIGHT}}
ROSTER = {"files": {"file": ("class.csv", b"Email\nnew@example.edu\n")}}
GROUPS = [{"name": name, "size": 20, "base_rate": 0.5, "skill": 0.4} for name in "PQ"]
PLAN = {"json": {"rung": RUNG, "groups": GROUPS, "seed": 1}}


def sent(**body):
    """`{unique}` in a text is different in each call."""
    return {"json": body}


ACCOUNT = sent(name="N", login="{unique}", password=PASSWORD)

# Method and path; who may; what to send; and, where it is not a success, the status that they get.
ROUTES = [
    *((f"GET {path}", EVERYONE) for path in ("/", "/console", "/rungs/{slug}", "/healthz", "/api/rungs")),
    *((f"GET {path}", EVERYONE) for path in ("/openapi.json", "/sign-in", "/sign-up", "/join")),
    ("POST /api/guests", EVERYONE),
    ("POST /api/accounts", EVERYONE, ACCOUNT),
    ("POST /api/sessions", EVERYONE, sent(login="{unique}", password=PASSWORD), 401),
    # A link's key is all that counts, and these have a wrong one.
    *((f"GET /{page}/{{key}}", EVERYONE, {}, 404) for page in ("setup", "invitation", "reset")),
    ("POST /api/setup/{key}", EVERYONE, ACCOUNT, 404),
    ("POST /api/resets/{key}", EVERYONE, sent(password=PASSWORD), 404),
    ("POST /api/setup/{key}/claim", MEMBERS, {}, 404),
    ("POST /api/invitations/{key}", MEMBERS, {}, 404),
    ("POST /api/join", MEMBERS, sent(code="WRONG"), 404),
    # This server has no provider. test_sign_on.py has one that does.
    *((f"GET /sign-on/{step}", EVERYONE, {}, 404) for step in ("callback", "finish")),
    *((f"POST /api/sign-on{step}", EVERYONE, sent(), 404) for step in ("", "/finish")),
    *((f"{method} /api/account/sign-on", MEMBERS, sent(), 404) for method in ("POST", "DELETE")),
    # Learning
    ("GET /lessons/{module}", EVERYONE),
    ("GET /api/lessons/{module}/figures/{name}", EVERYONE, {}, 404),
    ("PATCH /api/lessons/{module}/reading", KNOWN, sent(steps=[1])),
    ("POST /api/rungs/{slug}/run", KNOWN, CODE),
    ("POST /api/rungs/{slug}/submit", KNOWN, CODE),
    ("POST /api/console", KNOWN, CODE),
    ("GET /api/rungs/{slug}/progress", KNOWN),
    ("GET /api/rungs/{slug}/draft", KNOWN),
    ("PUT /api/rungs/{slug}/draft", KNOWN, sent(code="", base_revision=0)),
    *((f"GET /api/rungs/{{slug}}/{what}", KNOWN) for what in ("hints", "answers")),
    ("POST /api/rungs/{slug}/hints", KNOWN, sent(number=1)),
    ("POST /api/rungs/{slug}/tests", KNOWN, sent(attempt_id="{attempt_id}"), 404),
    ("DELETE /api/rungs/{slug}/tests/{key}", KNOWN, {}, 404),
    ("GET /api/attempts", KNOWN),
    ("GET /api/attempts/{attempt_id}", OWNER),
    ("GET /api/mentor", KNOWN),
    ("POST /api/mentor", KNOWN, sent(question="What is a gap?")),
    *((f"GET {where}/questions", STAFF) for where in (COURSE, API)),
    # Audits
    ("GET /audit", EVERYONE),
    ("GET /api/audit/cohorts/{name}", EVERYONE, {}, 404),
    ("POST /api/audit/cohorts/{name}/figures", EVERYONE, sent(), 404),
    ("POST /api/audit/card", EVERYONE, sent(), 422),
    ("POST /api/audit/preview", KNOWN, ROSTER),
    *((f"POST /api/audit{step}", KNOWN, ROSTER, 422) for step in ("", "/figures")),
    # One's own account
    *((f"GET {path}", MEMBERS) for path in ("/account", "/api/account", "/courses", "/api/courses")),
    ("PATCH /api/account", MEMBERS, sent(name="N")),
    ("POST /api/account/password", MEMBERS, sent(old_password="", new_password=""), 422),
    ("POST /api/account/tokens", MEMBERS, sent(label="script")),
    ("DELETE /api/account/tokens/{token_id}", OWNER),
    ("DELETE /api/sessions/current", MEMBERS),
    ("DELETE /api/sessions", MEMBERS),
    ("GET /api/account/export", KNOWN),
    ("DELETE /api/account", KNOWN, sent(confirm=[]), 422),
    # Administration
    ("GET /metrics", ADMIN),
    *((f"GET {path}", ADMIN) for path in ("/admin", "/admin/log", "/api/admin/users")),
    ("POST /api/admin/users", ADMIN, sent(name="N", login="{unique}")),
    ("PATCH /api/admin/users/{user_id}", ADMIN, sent(is_admin=True)),
    ("POST /api/admin/users/{user_id}/reset", ADMIN),
    ("GET /api/admin/users/{user_id}/export", ADMIN),
    ("DELETE /api/admin/users/{user_id}", ADMIN),
    # Learning platforms. A launch's signed tickets are all that count, and these have none.
    *((f"GET {path}", ADMIN) for path in ("/admin/lti", "/api/admin/lti")),
    ("POST /api/admin/lti", ADMIN, sent(), 422),
    ("PUT /api/admin/lti/{platform_id}", ADMIN, sent(), 422),
    ("DELETE /api/admin/lti/{platform_id}", ADMIN, {}, 404),
    *((f"GET /lti/{document}", EVERYONE) for document in ("jwks", "canvas.json")),
    *((f"GET /lti/{step}", EVERYONE, {}, 400) for step in ("login", "launch")),
    *((f"POST /lti/{step}", EVERYONE, {}, 400) for step in ("login", "launch", "set-up", "choose", "return")),
    # Courses
    ("POST /api/courses", INSTRUCTORS | {"rival"}, sent(name="{unique}")),
    (f"POST {API}/choose", {"student", "assistant", "instructor"}, sent()),
    (f"POST {API}/copy", INSTRUCTORS, sent(name="{unique}")),
    *((f"GET {COURSE}/{page}", INSTRUCTORS) for page in ("settings", "log")),
    (f"GET {API}/term", INSTRUCTORS),
    (f"PATCH {API}/term", INSTRUCTORS, sent(late_percent=1)),
    # People
    (f"GET {COURSE}/people", STAFF),
    (f"GET {API}/seats", STAFF),
    *((f"{method} {API}/join-code", INSTRUCTORS) for method in ("POST", "DELETE")),
    (f"PUT {API}/joining", INSTRUCTORS, sent(roster_only=True)),
    *((f"POST {API}/{step}", INSTRUCTORS, ROSTER) for step in ("roster/preview", "roster")),
    (f"POST {API}/invitations", INSTRUCTORS),
    (f"POST {API}/seats", INSTRUCTORS, sent(login="{unique}", role="instructor")),
    (f"PATCH {SEAT}", INSTRUCTORS, sent(role="instructor")),
    (f"POST {SEAT}/invitation", INSTRUCTORS, {}, 409),
    *((f"POST {SEAT}/{action}", INSTRUCTORS) for action in ("remove", "restore", "free", "reset")),
    (f"POST {SEAT}/merge", INSTRUCTORS, sent(other_id="{empty_seat_id}")),
    (f"GET {SEAT}/export", INSTRUCTORS),
    (f"DELETE {SEAT}", INSTRUCTORS),
    # The class
    *((f"GET {COURSE}{page}", STAFF) for page in ("", "/gradebook", "/students/{seat_id}")),
    *((f"GET {where}/mistakes", STAFF) for where in (COURSE, API)),
    *((f"GET {API}/gradebook{form}", STAFF) for form in ("", ".csv", ".xlsx")),
    (f"PUT {STUDENT}/overrides/{{slug}}", STAFF, sent(points=1, reason="why")),
    (f"PUT {STUDENT}/extensions/{{slug}}", STAFF, sent(extra_attempts=2)),
    (f"POST {STUDENT}/extensions", STAFF, sent(extra_attempts=2)),
    *((f"DELETE {STUDENT}/{what}", STAFF) for what in ("overrides/{slug}", "extensions/{slug}", "extensions")),
    (f"GET {COURSE}/grade-return", STAFF),
    *((f"POST {whose}/grade-return", STAFF, sent(), 409) for whose in (API, STUDENT)),
    (f"DELETE {API}/platform-links/{{context_id}}", INSTRUCTORS, {}, 404),
    # Marking. The rung and the attempt here are not written ones, so test_marking.py tries those.
    ("GET /api/rungs/{slug}/reviews", KNOWN, {}, 404),
    ("PUT /api/attempts/{attempt_id}/own-check", KNOWN, sent(points=[]), 404),
    (f"GET {COURSE}/marking", STAFF),
    (f"POST {API}/marking/next", STAFF, sent()),
    (f"GET {API}/marking/{{attempt_id}}", STAFF, {}, 404),
    (f"PUT {API}/marking/{{attempt_id}}", STAFF, sent(points=[]), 404),
    # Hidden cohorts and regrading
    *((f"GET {COURSE}/cohorts{page}", INSTRUCTORS) for page in ("", "/new", "/{cohort_id}")),
    *((f"GET {API}/cohorts{which}", INSTRUCTORS) for which in ("", "/{cohort_id}")),
    (f"POST {API}/cohorts/preview", INSTRUCTORS, ROSTER),
    *((f"POST {API}/cohorts{step}", INSTRUCTORS, PLAN) for step in ("/review", "/mistakes", "")),
    *((f"POST {API}/cohorts/{{cohort_id}}/{action}", INSTRUCTORS) for action in ("retire", "restore")),
    *((f"GET {COURSE}/regrades{which}", INSTRUCTORS) for which in ("", "/{regrade_id}")),
    (f"POST {API}/regrades", INSTRUCTORS, sent(rung=RUNG)),
    *((f"{method} {API}/regrades/{{regrade_id}}", INSTRUCTORS) for method in ("GET", "DELETE")),
    (f"POST {API}/regrades/{{regrade_id}}/apply", INSTRUCTORS),
]
