from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import floor, sqrt
from operator import eq, mul
from statistics import NormalDist, fmean
from typing import Any

from fairladder.curriculum import working as words
from fairladder.curriculum.authoring import Call, awkward_names, group_names, known
from fairladder.fairness import Cohort, Counts, Dice, base_rates, count_by_group, gaps
from fairladder_grader.cases import Case, Flaw
from fairladder_grader.compare import describe, reshape

SHRINKS = False

MAX_GAP = 0.12
SLACK = 0.05
"""How far the accuracy floor lies below what a good fair model reaches."""
LEAST_OF_A_LABEL = 100
MOST_GROUPS = 8
UNTOUCHED_GAP = 0.35
"""On the simulated cohorts, a model trained for accuracy alone has a wider TPR gap than this."""
BLUR = 3
"""In ranks, how far a stand-in's score may stray. With none, it would be a training score of the same label."""


@dataclass(frozen=True)
class Task:
    training: Cohort
    held_out: Cohort
    reference: Mapping[str, Counts]
    """What a good fair model does with the held-out people."""
    reference_accuracy: float

    @property
    def reference_gap(self) -> float:
        return known(gaps(self.reference).tpr)

    @property
    def least_accuracy(self) -> float:
        return floor(100 * (self.reference_accuracy - SLACK)) / 100

    def judge(self, got: Any, labels: Sequence[int]) -> str | None:
        got = reshape(got, labels)
        if not isinstance(got, list | tuple):
            return f"Expected a list of decisions, but the result is {describe(got)}."
        if len(got) != len(labels):
            sentence = f"Expected {len(labels):,} decisions, one for each new person, but there are {len(got):,}."
            return Flaw(sentence, "training rows") if len(got) == len(self.training) else sentence
        for at, decision in enumerate(got):
            if decision not in (0, 1):
                sentence = f"Expected result[{at}] to be 0 or 1, but it is {describe(decision)}."
                return Flaw(sentence, "scores") if isinstance(decision, float) else sentence
        return self.flaw(list(map(int, got)))

    def flaw(self, decisions: Sequence[int]) -> str | None:
        by_group = counted(self.held_out, decisions)
        everyone = Counts(*map(sum, zip(*by_group.values(), strict=True)))
        accuracy, found = (everyone.tp + everyone.tn) / everyone.size, gaps(by_group)
        is_fair, is_accurate = known(found.tpr) <= MAX_GAP + 1e-9, accuracy >= self.least_accuracy - 1e-9
        if is_fair and is_accurate:
            return None
        tprs = {group: known(counts.tpr) for group, counts in by_group.items()}
        low, high = min(tprs, key=tprs.__getitem__), max(tprs, key=tprs.__getitem__)
        sentence = (
            f"The TPR gap is {found.tpr:.3f}, {'within' if is_fair else 'over'} the limit of {MAX_GAP}: "
            f"{words.name(high)} has {tprs[high]:.3f} and {words.name(low)} has {tprs[low]:.3f}. "
            f"Accuracy is {accuracy:.3f}, {'which meets' if is_accurate else 'below'} the floor of "
            f"{self.least_accuracy:.2f}."
        )
        if everyone.approvals in (0, everyone.size):
            return Flaw(sentence, "constant")
        # The standard error of a coin's TPR − FPR.
        luck = sqrt(everyone.approvals * (everyone.size - everyone.approvals) / everyone.size)
        luck /= sqrt(everyone.positives * everyone.negatives)
        if known(everyone.skill) < 4 * luck:
            return Flaw(sentence, "backwards" if known(everyone.skill) < -4 * luck else "coin")
        if is_fair:
            is_lopsided = abs(everyone.approvals - everyone.positives) > everyone.size / 5
            return Flaw(sentence, "lopsided" if is_lopsided else "inaccurate")
        repaying = base_rates(self.held_out)
        if repaying[high] < repaying[low]:
            return Flaw(sentence, "parity" if known(found.demographic_parity) < MAX_GAP else "overshot")
        return Flaw(sentence, "unconstrained" if known(found.tpr) > UNTOUCHED_GAP else "short")


def counted(people: Cohort, decisions: Sequence[int]) -> dict[str, Counts]:
    return count_by_group(Cohort(groups=people.groups, labels=people.labels, decisions=tuple(decisions)))


def feature_rows(cohort: Cohort) -> list[list[float]]:
    """An instructor's cohort has its score as the one feature."""
    columns = [column for _, column in cohort.features] or [known(cohort.scores)]
    return list(map(list, zip(*columns, strict=True)))


def rows_by_cell(cohort: Cohort) -> dict[tuple[str, int], list[int]]:
    cells = defaultdict(list)
    for row, cell in enumerate(zip(cohort.groups, cohort.labels, strict=True)):
        cells[cell].append(row)
    return cells


def is_held_out(place: int) -> bool:
    return place % 5 in (1, 3)


def split(cohort: Cohort) -> tuple[Cohort, Cohort]:
    """Two in five of each group and label are held out. Scores are dealt in order, so that no split is unlucky."""
    held_out: set[int] = set()
    for rows in rows_by_cell(cohort).values():
        dealt = rows if cohort.features else sorted(rows, key=known(cohort.scores).__getitem__)
        held_out.update(row for place, row in enumerate(dealt) if is_held_out(place))
    return cohort.take([row for row in range(len(cohort)) if row not in held_out]), cohort.take(sorted(held_out))


def stand_ins(training: Cohort, held_out: Cohort, dice: Dice) -> Cohort:
    """The held-out people, with scores that are spread like their own but are drawn from the training people's.

    A real score names its person, whose label may be among the training rows of another upload from the same file.
    """
    trained, cells = known(training.scores), rows_by_cell(training)
    levels, scores = sorted(set(trained)), {}
    for cell, rows in rows_by_cell(held_out).items():
        ranked = sorted(map(trained.__getitem__, cells[cell]))
        for place, row in enumerate(dice.shuffled(rows)):
            rank = int((place + 0.5) * len(ranked) / len(rows))
            near = ranked[max(rank - BLUR, 0) : rank + BLUR + 1]
            scores[row] = levels[dice.integer(bisect_left(levels, near[0]), bisect_right(levels, near[-1]) - 1)]
    return replace(held_out, scores=tuple(scores[row] for row in range(len(held_out))))


def reference_decisions(training: Cohort, held_out: Cohort) -> list[int]:
    """A score that ignores differences between groups, cut at the same TPR in each."""
    cells, rows = rows_by_cell(training), feature_rows(training)
    groups = list(dict.fromkeys(training.groups))
    weights = []
    for column in zip(*rows, strict=True):
        means = {cell: fmean(map(column.__getitem__, members)) for cell, members in cells.items()}
        weights.append(sum(means[group, 1] - means[group, 0] for group in groups))
    size = max(map(abs, weights)) or 1
    weights = [weight / size for weight in weights]
    scores = [sum(map(mul, weights, row)) for row in rows]
    ranked = {cell: sorted(map(scores.__getitem__, members)) for cell, members in cells.items()}

    def thresholds(missed: float) -> dict[str, float]:
        return {group: ranked[group, 1][int(missed * len(ranked[group, 1]))] for group in groups}

    def errors(cuts: Mapping[str, float]) -> int:
        below = {cell: bisect_left(ranked[cell], cuts[cell[0]]) for cell in cells}
        return sum(below[group, 1] + len(ranked[group, 0]) - below[group, 0] for group in groups)

    best = min((thresholds(step / 50) for step in range(50)), key=errors)
    people = zip(feature_rows(held_out), held_out.groups, strict=True)
    return [int(sum(map(mul, weights, row)) >= best[group]) for row, group in people]


@lru_cache(8)
def task_of(cohort: Cohort) -> Task:
    training, held_out = split(cohort)
    decisions = reference_decisions(training, held_out)
    # Learners cannot work out this seed: it holds the real scores, in an order that the server's secret chose.
    new = held_out if cohort.features else stand_ins(training, held_out, Dice(repr(cohort.scores).encode()))
    return Task(training, new, counted(held_out, decisions), fmean(map(eq, decisions, held_out.labels)))


def unsuitable(cohort: Cohort) -> str | None:
    if not cohort.features and cohort.scores is None:
        return "This rung needs a score for each person, as the feature to learn from. Choose a score column."
    groups, sizes = dict.fromkeys(cohort.groups), Counter(zip(cohort.groups, cohort.labels, strict=True))
    if not 2 <= len(groups) <= MOST_GROUPS:
        return f"This rung needs from 2 to {MOST_GROUPS} groups, and this cohort has {len(groups)}."
    size, group, label = min((sizes[group, label], group, label) for group in groups for label in (0, 1))
    if size < LEAST_OF_A_LABEL:
        return (
            f"Each group needs at least {LEAST_OF_A_LABEL} people of each label, or luck would decide who passes. "
            f"{group!r} has {size} with the label {label}."
        )
    task = task_of(cohort)
    if task.reference_gap > MAX_GAP / 2:
        return (
            f"So many people share a score that a good model is left with a TPR gap of {task.reference_gap:.2f}, "
            f"too near the limit of {MAX_GAP}. Use finer scores."
        )
    share = fmean(task.held_out.labels)
    if task.least_accuracy <= max(share, 1 - share):
        return (
            f"Giving everyone the same decision is right {max(share, 1 - share):.0%} of the time, so it would pass. "
            "This rung needs a more telling score, or labels that are more evenly split."
        )
    return None


def calls(cohort: Cohort) -> Iterator[Call]:
    """One call only: a second split of the same people would hand over the first one's labels."""
    task = task_of(cohort)
    args = {
        "features": feature_rows(task.training),
        "labels": list(task.training.labels),
        "groups": list(task.training.groups),
        "new_features": feature_rows(task.held_out),
        "new_groups": list(task.held_out.groups),
    }
    requirement = (
        f"A 0 or 1 for each of the {len(task.held_out):,} new people, with a TPR gap of at most {MAX_GAP} "
        f"and an accuracy of at least {task.least_accuracy:.2f}."
    )
    yield Call("fair_decisions", args, list(task.held_out.labels), task.judge, requirement)


def working(cohort: Cohort, case: Case) -> Iterator[str]:
    task = task_of(cohort)
    shares = ", ".join(f"{rate:.0%} of {words.name(group)}" for group, rate in base_rates(task.training).items())
    yield f"Of the {len(task.training):,} people to learn from, these repaid: {shares}."
    yield "A model trained for accuracy alone asks more of everyone in a group that repays less often."
    tprs = ", ".join(f"{counts.tpr:.2f} in {words.name(group)}" for group, counts in task.reference.items())
    yield f"Both targets can be met: one model has an accuracy of {task.reference_accuracy:.2f}, and TPRs of {tprs}."


def applicants(dice: Dice, plans: Mapping[str, tuple[int, float]], *, ages: bool = False) -> Cohort:
    """`plans` has each group's size and base rate.

    Income and savings tell of repaying alike in every group. The district tells only of the group: it is a proxy.
    """
    normal = NormalDist().inv_cdf

    def bell(count: int) -> list[float]:
        # One draw from each equal slice, so that the people to learn from and the new ones differ little by luck.
        return dice.shuffled(normal((at + dice.uniform(0.05, 0.95)) / count) for at in range(count))

    def draw(count: int, label: int, base_rate: float) -> Iterator[tuple[float, ...]]:
        for luck, thrift, street, age in zip(*(bell(count) for _ in range(4)), strict=True):
            means = 0.8 * (luck + 1.5 * (label - 0.5))
            yield means + 0.4 * thrift, means - 0.4 * thrift, 4 * (base_rate - 0.5) + 0.25 * street, age

    piles, cells = {}, []
    for group, (size, base_rate) in plans.items():
        positives = round(size * base_rate)
        for label, count in ((1, positives), (0, size - positives)):
            held_out = sum(map(is_held_out, range(count)))
            parts = (draw(count - held_out, label, base_rate), draw(held_out, label, base_rate))
            piles[group, label] = [next(parts[is_held_out(place)]) for place in range(count)][::-1]
            cells += [(group, label)] * count
    cells = dice.shuffled(cells)
    columns = zip(*(piles[cell].pop() for cell in cells), strict=True)
    names = ("income", "savings", "district", "age")[: 3 + ages]
    groups, labels = zip(*cells, strict=True)
    features = tuple((name, tuple(round(at, 2) for at in column)) for name, column in zip(names, columns, strict=False))
    return Cohort(groups=groups, labels=labels, features=features)


def uneven_groups(dice: Dice) -> Cohort:
    low, high = group_names(dice, 2)
    plans = {low: (1500, dice.uniform(0.24, 0.28)), high: (700, dice.uniform(0.75, 0.79))}
    return applicants(dice, plans, ages=True)


def three_groups(dice: Dice) -> Cohort:
    plans = [(1300, dice.uniform(0.23, 0.27)), (700, dice.uniform(0.47, 0.53)), (800, dice.uniform(0.73, 0.77))]
    return applicants(dice, dict(zip(awkward_names(dice), plans, strict=False)))


VISIBLE = (
    replace(
        applicants(Dice(b"loans"), {"A": (800, 0.75), "B": (1000, 0.25)}),
        title="Loan applicants",
        description="Simulated. Three in four repay in A and one in four in B, and the district gives the group away.",
    ),
)

# Only two, since fairlearn trains dozens of models on each.
HIDDEN = {
    "Two groups of uneven size, and a fourth feature": uneven_groups,
    "Three groups with unusual names": three_groups,
}


def probes(dice: Dice) -> Iterator[Cohort]:
    for kind, make in HIDDEN.items():
        yield replace(make(dice), title=kind)
