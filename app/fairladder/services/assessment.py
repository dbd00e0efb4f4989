"""Grades code on a learner's hidden cohorts, and words the result for them."""

import logging
from contextlib import suppress

from fairladder.curriculum import AnyRung, Rung, WrittenRung
from fairladder.services.errors import BusyError
from fairladder.services.feedback.coach import Feedback
from fairladder.services.hidden_cohorts import CourseTests
from fairladder.services.installation import Installation
from fairladder.services.scheduler import Lane
from fairladder.services.views import Assessment, HiddenCase
from fairladder.services.written.scoring import assess_written
from fairladder_grader.conversation import SandboxFaultError
from fairladder_grader.endings import limit_message
from fairladder_grader.grading import grade
from fairladder_grader.results import Verdict

log = logging.getLogger(__name__)


def assess(site: Installation, rung: AnyRung, user_id: int, code: str, tests: CourseTests) -> Assessment:
    if isinstance(rung, WrittenRung):
        return assess_written(rung, code, tests.version, site.libraries)
    result = grade(site.sandbox, code, [*site.generated.cases_for(rung, user_id), *tests.cases], hidden=True)
    cases = [HiddenCase(name=c.case.name, function=c.case.function, passed=c.passed) for c in result.cases]
    tally = f"{sum(case.passed for case in cases)} of {len(cases)} hidden cases pass."
    message, feedback = limit_message(result.verdict, site.limits) or tally, Feedback()
    if result.verdict is Verdict.PASSED:
        message = f"All {len(cases)} hidden cases pass."
    elif result.verdict in (Verdict.FAILED, Verdict.ERROR):
        failed = [case for case in cases if not case.passed]
        functions = {case.function for case in failed}
        feedback = _explained(site, rung, code, [name for name in rung.functions if name in functions])
        if result.verdict is Verdict.ERROR:
            message = f"Your code raised an error or stopped early. {tally}"
        if tests.coaching and not (feedback.counterexample or feedback.error):
            kinds = "; ".join(dict.fromkeys(case.name for case in failed))
            sort = "small" if rung.shrinks else "public"
            message += f" No {sort} cohort shows the fault, which is with these kinds of case: {kinds}."
    return Assessment(
        verdict=result.verdict,
        score=result.score,
        message=message,
        cases=cases,
        **vars(feedback if tests.coaching else feedback.for_an_exam()),
        mistake=feedback.mistake,
        test_version=tests.version,
        libraries=site.libraries,
    )


def _explained(site: Installation, rung: Rung, code: str, failing: list[str]) -> Feedback:
    try:
        return site.coach.explain(rung, code, failing)
    except SandboxFaultError:  # It will pass, and the attempt is then graded with its feedback.
        raise
    except Exception:  # A fault that would come again must not hold back a verdict that is known.
        log.exception("Could not explain a failure on %s.", rung.slug)
        return Feedback()


def prepare(site: Installation, rung: Rung, user_id: int) -> None:
    """While a learner reads, does the one-off work that their first Submit would otherwise wait for."""

    def work() -> None:
        site.generated.cases_for(rung, user_id)
        for function in rung.functions:
            site.coach.guide(rung, function)

    with suppress(BusyError):
        site.scheduler.submit("preparing", Lane.BACKGROUND, work)
