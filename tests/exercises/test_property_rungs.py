"""The two rungs with many right answers: their judges, their feedback, and instructors' cohorts."""

import json
import random
from dataclasses import replace

import pytest
from fairlearn.metrics import true_positive_rate_difference
from sklearn.metrics import accuracy_score

from fairladder import paths
from fairladder.curriculum import Curriculum
from fairladder.fairness import EIGHT_PEOPLE, THE_CONFLICT, GroupPlan, generate_cohort
from fairladder.services.cohorts.needs import Needs, needs_of
from fairladder.services.cohorts.reshaping import binned, sampled, shuffled
from fairladder.services.feedback.coach import Coach
from fairladder.services.hidden_cohorts import pack, unpack
from fairladder_grader.console import run_console
from fairladder_grader.grading import grade
from fairladder_grader.results import Verdict
from tests.exercises.mutants import mutants_of

RUNGS = Curriculum.load([paths.EXERCISES]).code_rungs
TRAINING, EQUALIZING = RUNGS["train-with-a-constraint"], RUNGS["equalize-the-odds"]
(APPLICANTS,) = TRAINING.visible_cohorts
DECIDING = "def fair_decisions(x, y, g, new_x, new_g):\n    "
LOGISTIC = (
    f"from sklearn.linear_model import LogisticRegression\n{DECIDING}model = LogisticRegression().fit(x, y)\n    "
)


@pytest.fixture(scope="module")
def coach(sandbox):
    return Coach(sandbox)


def uploaded(*plans, steps=50):
    plans = [GroupPlan(name, *plan) for name, plan in zip("ABC", plans, strict=False)]
    return replace(generate_cohort(plans, b"course", steps=steps), decisions=None)


def test_features_stay_with_their_people():
    def people(cohort):
        return list(zip(*cohort.columns.values(), strict=True))

    assert unpack(pack(APPLICANTS)) == replace(APPLICANTS, title="", description="")
    assert sorted(people(shuffled(APPLICANTS, b""))) == sorted(people(APPLICANTS))
    assert set(people(sampled(APPLICANTS, 50, b""))) < set(people(APPLICANTS))


@pytest.mark.parametrize(
    "features", [[("label", (1,) * 8)], [("a", (1,) * 8)] * 2, [("a", (1,))], [("a", (1e999,) * 8)]]
)
def test_a_bad_feature_is_refused(features):
    with pytest.raises(ValueError, match=r"feature|values for a"):
        replace(EIGHT_PEOPLE, features=tuple(features))


def test_the_console_has_the_features(sandbox):
    result = run_console(
        sandbox, "people = cohorts['all']\nprint(*people, len(people))", {"all": json.dumps(APPLICANTS.columns)}
    )
    assert result.stdout == "group label income savings district 1800\n"


def test_the_training_judge_agrees_with_fairlearn_on_both_sides_of_each_limit():
    (case,), chance, seen = TRAINING.cases(APPLICANTS, "Case"), random.Random(0), set()
    floor, groups = float(case.requirement.split()[-1].rstrip(".")), case.args["new_groups"]
    for _ in range(30):
        noise = {group: chance.uniform(0.15, 0.4) for group in "AB"}
        got = [label ^ (chance.random() < noise[group]) for label, group in zip(case.expected, groups, strict=True)]
        gap = true_positive_rate_difference(case.expected, got, sensitive_features=groups)
        seen.add(meets := (gap <= 0.12, accuracy_score(case.expected, got) >= floor))
        assert (case.judge(got, case.expected) is None) == all(meets)
    assert len(seen) == 4


def test_no_new_person_is_in_any_training_set_and_their_order_hides_their_labels():
    cases = [TRAINING.cases(TRAINING.hidden_cohort(kind, b"seed"), kind)[0] for kind in TRAINING.hidden_kinds]
    labelled = {tuple(row) for case in cases for row in case.args["features"]}
    for case in cases:
        # Features have two decimal places, so a few strangers look alike.
        assert sum(tuple(row) in labelled for row in case.args["new_features"]) < 10
        assert case.expected not in json.loads(case.encoded_args)
        assert 0.4 < accuracy_score(case.expected[1:], case.expected[:-1]) < 0.6


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        (f"{LOGISTIC}return model.predict(new_x)", "group-still-counts"),
        (f"{LOGISTIC}return model.predict_proba(new_x)[:, 1]", "scores-for-decisions"),
        (f"{LOGISTIC}return model.predict(x)", "decides-on-the-training-people"),
        (f"{LOGISTIC}return model.predict_proba(new_x)[:, 0] > 0.5", "decisions-backwards"),
        (f"{DECIDING}return [True for _ in new_x]", "one-decision-for-all"),
        (f"import random\nrandom.seed(1)\n{DECIDING}return random.choices(y, k=len(new_x))", "no-better-than-a-coin"),
        (f"{DECIDING}return [row[0] + row[1] + 0.4 * row[2] > 0 for row in new_x]", None),
    ],
)
def test_a_failed_training_teaches_from_a_public_cohort_in_a_few_lines(coach, code, mistake):
    feedback = coach.explain(TRAINING, code, TRAINING.functions)
    example = feedback.counterexample
    assert (feedback.diagnosis and feedback.diagnosis.id) == mistake
    assert len(example.people.rows) + example.people.left_off == len(APPLICANTS)
    assert (example.expected, example.expected_text) == (None, example.requirement)
    assert len(example.model_dump_json()) < 4000


def test_a_mutant_that_fails_a_submit_is_shown_a_public_cohort(sandbox, coach):
    cases = [TRAINING.cases(TRAINING.hidden_cohort(kind, b"seed"), kind)[0] for kind in TRAINING.hidden_kinds]
    mutants = random.Random(0).sample(list(mutants_of("plain", TRAINING.solutions["plain"])), 20)
    failing = [each for each in mutants if grade(sandbox, each.code, cases, hidden=True).verdict is not Verdict.PASSED]
    assert len(failing) >= 10
    assert [m.name for m in failing if not coach.explain(TRAINING, m.code, TRAINING.functions).counterexample] == []


def test_no_upload_gives_away_the_labels_of_another_that_overlaps_it():
    people = shuffled(uploaded((1500, 0.6, 0.6), (1500, 0.4, 0.6), steps=10**9), b"")
    whole, part = (TRAINING.cases(each, "Case")[0] for each in (people, sampled(people, 2800, b"")))
    told = {}
    for args in (whole.args, part.args):
        told |= zip(zip(args["groups"], map(tuple, args["features"]), strict=True), args["labels"], strict=True)
    asked = zip(part.args["new_groups"], map(tuple, part.args["new_features"]), strict=True)
    looked_up = [told[person] == label for person, label in zip(asked, part.expected, strict=True) if person in told]
    # The score alone is right four times in five.
    assert sum(looked_up) / len(looked_up) < 0.8
    assert 0.4 < accuracy_score(whole.expected[1:], whole.expected[:-1]) < 0.6


def test_an_instructors_score_is_the_one_feature():
    assert needs_of(TRAINING) == needs_of(EQUALIZING) == Needs(decisions=False, scores=True, min_skill=False)
    (case,) = TRAINING.cases(uploaded((600, 0.6, 0.6), (600, 0.3, 0.6)), "Case")
    assert {len(row) for row in case.args["features"] + case.args["new_features"]} == {1}


@pytest.mark.parametrize(
    ("rung", "cohort", "reason"),
    [
        (TRAINING, EIGHT_PEOPLE, "needs a score"),
        (TRAINING, THE_CONFLICT, "at least 100 people of each label"),
        (TRAINING, uploaded((600, 0.5, 0.6)), "from 2 to 8 groups"),
        (TRAINING, uploaded((2000, 0.1, 0.3), (2000, 0.1, 0.3)), "same decision is right 90%"),
        (TRAINING, binned(uploaded((600, 0.5, 0.9), (600, 0.5, 0.4)), 2), "finer scores"),
        (EQUALIZING, EIGHT_PEOPLE, "needs a score"),
        (EQUALIZING, replace(THE_CONFLICT, labels=(1, 1, 1, 1, 1, 0, 0, 0)), "both labels"),
        (EQUALIZING, uploaded((600, 0.5, 0.5), (600, 0.5, 0.5), steps=10**6), "Round or bin"),
    ],
)
def test_an_unsuitable_cohort_is_told_what_it_lacks(rung, cohort, reason):
    assert reason in rung.unsuitable(cohort)


@pytest.mark.parametrize(
    ("for_a", "sentence"),
    [
        ([(0.7, 2 / 3), (0.2, 1 / 3)], None),
        ([[0.5, 0.6667], [float("-inf"), 0.3333], [float("inf"), 0]], None),
        ([(0.7, 1 / 3), (0.4, 2 / 3)], None),
        ([(0.7, 0.67), (0.2, 0.33)], "FPR is 0.3333 in B and 0.33 in A"),
        ([(0.7, 2 / 3)], "add up to 0.6667"),
        ([(0.7, 1.5), (0.2, -0.5)], "between 0 and 1"),
        ([(None, 1)], "pairs of numbers"),
        (0.7, "pairs of numbers"),
    ],
)
def test_a_rule_is_judged_by_its_rates(for_a, sentence):
    case, _ = EQUALIZING.cases(EQUALIZING.visible_cohorts[0], "Case")
    found = case.judge({"A": for_a, "B": [(0.6, 1)]}, case.expected)
    assert sentence in found if sentence else found is None


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("1 - labels.mean(), -labels.mean()", "1, -1", "base-rate-ignored"),
        (
            "A_eq=equations, b_eq=[0, 0, 1] * len(names)",
            "A_eq=np.delete(equations, slice(0, None, 3), 0), b_eq=[0, 1] * len(names)",
            "only-tprs-equal",
        ),
    ],
)
def test_a_linear_program_gets_the_name_of_a_mistake_made_with_hulls(coach, old, new, mistake):
    code = EQUALIZING.solutions["with_scipy"].replace(old, new)
    if mistake == "only-tprs-equal":  # With no shared FPR, each group pays for its own false positives.
        weights = "np.hstack([b[0] * np.mean((np.array(groups) == n) & (labels == 0)) for n, b in zip(names, blocks)])"
        code = code.replace("    chances = ", f"    errors[2:] = {weights}\n    chances = ")
    assert coach.explain(EQUALIZING, code, ["equalize_odds"]).mistake == mistake
