"""Run and the console: code on public cohorts, with everything shown and nothing recorded."""

import json
import re
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from fairladder.curriculum import Rung
from fairladder.fairness import Cohort
from fairladder.services.code import checked_code
from fairladder.services.feedback.slips import name_slip
from fairladder.services.identity import Viewer
from fairladder.services.installation import Installation
from fairladder.services.own_tests import runnable_tests
from fairladder.services.scheduler import Lane
from fairladder.services.showing import cohort_call, people
from fairladder.services.views import ConsoleView, Diagnosis, RunView, VisibleCase
from fairladder_grader.console import run_console
from fairladder_grader.conversation import SandboxFaultError
from fairladder_grader.endings import ENDED_EARLY, limit_message
from fairladder_grader.grading import CaseResult, Grade, grade
from fairladder_grader.results import CodeError, Verdict


def start_run(site: Installation, viewer: Viewer, rung: Rung, code: str) -> Future[RunView]:
    code = checked_code(code, site.limits)
    return site.scheduler.submit(viewer.id, Lane.RUN, lambda: _run(site, viewer, rung, code))


def _run(site: Installation, viewer: Viewer, rung: Rung, code: str) -> RunView:
    cohorts = list(rung.visible_cohorts)
    cohort_of = {case: at for at, cohort in enumerate(cohorts) for case in rung.cases(cohort, cohort.title)}
    own_keys = {}
    for test in runnable_tests(site, viewer, rung):
        cohort_of[test.case], own_keys[test.case] = len(cohorts), test.key
        cohorts.append(test.cohort)
    result = grade(site.sandbox, code, list(cohort_of), hidden=False)
    passed = sum(case.passed for case in result.cases)
    if result.verdict is Verdict.PASSED:
        message = f"All {passed} visible cases pass. Submit to try the hidden cohorts."
    elif result.verdict is Verdict.FAILED:
        message = f"{passed} of {len(result.cases)} visible cases pass."
    else:
        message = _trouble(site, result.verdict, result.first_error)
    return RunView(
        verdict=result.verdict,
        message=message,
        cohorts=[people(cohort) for cohort in cohorts],
        cases=[
            _visible_case(rung, case, cohorts, cohort_of[case.case], own_keys.get(case.case)) for case in result.cases
        ],
        error=result.error,
        stdout=result.stdout,
        setup_stdout=result.setup_stdout,
        diagnosis=_diagnosis(site, viewer, rung, code, result),
        usage=result.usage,
    )


def start_console(site: Installation, user_id: int, code: str) -> Future[ConsoleView]:
    code = checked_code(code, site.limits)

    def work() -> ConsoleView:
        result = run_console(site.sandbox, code, _encoded_cohorts(site))
        message = "Finished." if result.verdict is Verdict.OK else _trouble(site, result.verdict, result.error)
        return ConsoleView(**dict(result), message=message)

    return site.scheduler.submit(user_id, Lane.CONSOLE, work)


@lru_cache(maxsize=1)
def _encoded_cohorts(site: Installation) -> dict[str, str]:
    return {name: json.dumps(cohort.columns) for name, cohort in console_cohorts(site).items()}


def console_cohorts(site: Installation) -> dict[str, Cohort]:
    """Every visible cohort under a name made from its title. Rungs that share a title share the cohort."""
    named: dict[str, Cohort] = {}
    for rung in site.curriculum.code_rungs.values():
        for cohort in rung.visible_cohorts:
            name = re.sub(r"\W+", "_", cohort.title.lower()).strip("_").removeprefix("the_")
            named.setdefault(name, cohort)
    return named


def _trouble(site: Installation, verdict: Verdict, error: CodeError | None) -> str:
    if message := limit_message(verdict, site.limits):
        return message
    if error is None:
        return ENDED_EARLY
    return f"Your code raised {error.type}" + (f" on line {error.line}." if error.line else ".")


def _visible_case(rung: Rung, result: CaseResult, cohorts: list[Cohort], at: int, own_key: str | None) -> VisibleCase:
    return VisibleCase(
        **dict(cohort_call(rung, cohorts[at], result)),
        name=result.case.name,
        passed=result.passed,
        cohort=at,
        stdout=result.stdout,
        own_test=own_key,
        working=rung.working(cohorts[at], result.case) if own_key else [],
    )


def _diagnosis(site: Installation, viewer: Viewer, rung: Rung, code: str, result: Grade) -> Diagnosis | None:
    if result.error:
        return name_slip(rung, code, replace(result.cases[0], error=result.error))
    failure = next((case for case in result.cases if not case.passed), None)
    if failure is None or result.verdict not in (Verdict.FAILED, Verdict.ERROR):
        return None
    if site.course_cohorts.is_coaching(rung, viewer.course_id):
        with suppress(SandboxFaultError):  # The cases are still worth showing.
            return site.coach.diagnose(rung, code, failure)
    return name_slip(rung, code, failure)
