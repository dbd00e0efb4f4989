"""What the built-in rungs are held to beyond `fairladder check`, through the real sandbox."""

import json
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from zlib import crc32

import pytest

from fairladder import paths
from fairladder.curriculum import Curriculum
from fairladder.fairness import EIGHT_PEOPLE, THE_CONFLICT, GroupPlan, generate_cohort
from fairladder_grader.grading import grade
from fairladder_grader.results import Verdict

RUNGS = Curriculum.load([paths.EXERCISES]).code_rungs
RIGHT_ANSWERS = Path(__file__).parent / "right_answers"
SEEDS = (b"first", b"second", b"third")

every_rung = pytest.mark.parametrize("rung", RUNGS.values(), ids=list(RUNGS))


@cache
def hidden_cases(rung, seed):
    return [case for kind in rung.hidden_kinds for case in rung.cases(rung.hidden_cohort(kind, seed), kind)]


def visible_cases(rung):
    return [case for cohort in rung.visible_cohorts for case in rung.cases(cohort, cohort.title)]


def right_answers(rung):
    return sorted((RIGHT_ANSWERS / rung.slug).glob("*.py"))


def assert_passes(result):
    wrong = [(found.case.name, found.difference, found.error) for found in result.cases if not found.passed]
    assert (result.verdict, result.error, wrong) == (Verdict.PASSED, None, [])


@pytest.mark.parametrize(
    ("rung", "code"),
    [
        pytest.param(rung, path.read_text(), id=f"{rung.slug}-{path.stem}")
        for rung in RUNGS.values()
        for path in right_answers(rung)
    ],
)
def test_a_right_answer_passes_run_and_submit(sandbox, rung, code):
    assert_passes(grade(sandbox, code, visible_cases(rung), hidden=False))
    assert_passes(grade(sandbox, code, hidden_cases(rung, SEEDS[0]), hidden=True))


@every_rung
def test_the_model_answers_agree_on_an_instructors_cohort(sandbox, rung):
    plans = [GroupPlan("A", 3000, 0.6, 0.5), GroupPlan("B", 2000, 0.3, 0.4)]
    cases = rung.cases(generate_cohort(plans, b"course", steps=50), "From a file")
    for code in rung.solutions.values():
        assert_passes(grade(sandbox, code, cases, hidden=True))


@every_rung
def test_the_starter_earns_nothing(sandbox, rung):
    result = grade(sandbox, rung.starter, visible_cases(rung) + hidden_cases(rung, SEEDS[0]), hidden=False)
    assert (result.verdict, result.score) == (Verdict.FAILED, 0)


@pytest.mark.parametrize(
    ("rung", "mistake"),
    [
        pytest.param(rung, mistake, id=f"{rung.slug}-{mistake.id}")
        for rung in RUNGS.values()
        for mistake in rung.mistakes
    ],
)
def test_a_mistake_fails_for_every_seed_and_only_in_its_own_functions(sandbox, rung, mistake):
    assert mistake.step in range(1, 6)
    submits = [hidden_cases(rung, seed) for seed in SEEDS]
    result = grade(sandbox, mistake.code, [*visible_cases(rung), *chain(*submits)], hidden=False)
    assert result.verdict in (Verdict.FAILED, Verdict.ERROR)
    failed = {found.case for found in result.cases if not found.passed}
    for cases in submits:
        assert {case.function for case in cases if case in failed} == set(mistake.functions)
    # Any other exception would be a slip in the mistake's own file.
    assert {found.error.type for found in result.cases if found.error} <= {
        "KeyError",
        "ValueError",
        "ZeroDivisionError",
    }


@every_rung
def test_answers_memorised_from_run_and_from_another_seed_fail(sandbox, rung):
    known = visible_cases(rung) + hidden_cases(rung, SEEDS[1])
    answers = {crc32(json.dumps([c.function, *c.args.values()]).encode()): c.expected for c in known}
    code = f"from json import dumps\nfrom zlib import crc32\nknown = {answers!r}\n"
    for function in rung.functions:
        code += f"def {function}(*args): return known.get(crc32(dumps([{function!r}, *args]).encode()))\n"
    assert_passes(grade(sandbox, code, known, hidden=False))
    result = grade(sandbox, code, hidden_cases(rung, SEEDS[0]), hidden=True)
    assert result.verdict == Verdict.FAILED
    assert result.score < 0.5


@every_rung
def test_a_rung_is_complete_and_modest(rung):
    assert len(right_answers(rung)) >= (10 if rung.module == "fairness-metrics" else 5)
    assert len(rung.hints) in (3, 4)
    assert all(cohort.title and cohort.description for cohort in rung.visible_cohorts)
    assert not rung.shrinks or max(map(len, rung.visible_cohorts)) <= 12
    assert len(hidden_cases(rung, SEEDS[0])) <= 16


@every_rung
def test_the_list_of_cases_says_nothing_about_the_people(rung):
    listings = {
        tuple((case.function, case.name) for case in rung.cases(rung.hidden_cohort(kind, seed), "Hidden"))
        for kind in rung.hidden_kinds
        for seed in SEEDS
    }
    assert len(listings) == 1


@pytest.mark.parametrize(
    ("slug", "cohort", "reason"),
    [
        ("read-the-gap", THE_CONFLICT, "needs a decision"),
        ("parity-vs-odds", replace(EIGHT_PEOPLE, groups=("A",) * 8), "at least two"),
        ("impossible-threshold", EIGHT_PEOPLE, "needs a score"),
        ("impossible-threshold", replace(THE_CONFLICT, groups=tuple("AABBCCAA")), "exactly two groups"),
        ("impossible-threshold", replace(THE_CONFLICT, min_skill=2 / 3), r"from the skill .* Try 0\."),
        ("impossible-threshold", replace(THE_CONFLICT, min_skill=-0.5), "above 0"),
        (
            "impossible-threshold",
            generate_cohort([GroupPlan(name, 200, 0.5, 0.5) for name in "AB"], b"", steps=10**6),
            "Round or bin",
        ),
    ],
)
def test_an_unsuitable_cohort_is_refused_with_the_reason(slug, cohort, reason):
    with pytest.raises(ValueError, match=reason) as caught:
        RUNGS[slug].cases(cohort, "Case")
    assert RUNGS[slug].unsuitable(cohort) == str(caught.value)
