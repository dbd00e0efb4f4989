"""What the audit page shows: a cohort by each attribute alone, then by all of them crossed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, BinaryIO, NamedTuple

from fairladder.fairness import EIGHT_PEOPLE, Cohort, case_studies
from fairladder.fairness.intervals import FEW_PEOPLE
from fairladder.services.audit import Audit, audit_cohort, audit_reading, small_group_notes
from fairladder.services.errors import InvalidError, NotFoundError
from fairladder.tables import CohortReading, ColumnChoice, read_cohort

MAX_ATTRIBUTES = 3


class Example(NamedTuple):
    title: str
    summary: str
    cohort: Callable[[], Cohort]
    grouped_by: str
    attributes: Callable[[], Mapping[str, tuple[str, ...]]] = dict


EXAMPLES = {
    "compas": Example("COMPAS", "A real risk score, by race", case_studies.compas, "race"),
    "laboratory": Example("The laboratory", "Rare positives, with sex simulated", case_studies.laboratory, "sex"),
    "eight-people": Example("The eight people", "From the lesson", lambda: EIGHT_PEOPLE, "group"),
    "lending": Example(
        "A made-up lender", "Scores, by sex and age", case_studies.lending, "sex × age", case_studies.lending_attributes
    ),
}


@dataclass(frozen=True)
class Subject:
    """The people to audit, and the ways to group them."""

    cohort: Cohort
    grouped_by: str
    attributes: Mapping[str, tuple[str, ...]] = field(repr=False)
    """Each person's value of each attribute, where the cohort's groups cross several."""

    def groupings(self) -> list[tuple[str, tuple[str, ...]]]:
        return [*self.attributes.items(), (self.grouped_by, self.cohort.groups)]


def example_subject(name: str) -> Subject:
    if name not in EXAMPLES:
        raise NotFoundError(f"There is no such cohort. The built-in ones are: {', '.join(EXAMPLES)}.")
    example = EXAMPLES[name]
    return Subject(example.cohort(), example.grouped_by, example.attributes())


def example_report(name: str, threshold: float | None = None) -> dict[str, Any]:
    if threshold is None:
        return _usual_report(name)
    subject = example_subject(name)
    if subject.cohort.scores is None:
        raise InvalidError("This cohort has no scores, so it takes no threshold.", "threshold")
    return _report(subject, audit_cohort(subject.cohort, threshold))


@cache
def _usual_report(name: str) -> dict[str, Any]:
    subject = example_subject(name)
    return _report(subject, audit_cohort(subject.cohort)) | {"notes": []}


def read_subject(
    file: BinaryIO, choice: ColumnChoice, sheet: str | None, *, positive_is_good: bool
) -> tuple[Subject, CohortReading]:
    if len(choice.groups) > MAX_ATTRIBUTES:
        raise InvalidError(f"Cross at most {MAX_ATTRIBUTES} group columns.", "groups")
    reading = read_cohort(file, choice, sheet)
    cohort = replace(reading.cohort, positive_is_good=positive_is_good)
    return Subject(cohort, " × ".join(choice.groups), reading.attributes), reading


def file_report(file: BinaryIO, choice: ColumnChoice, sheet: str | None, *, positive_is_good: bool) -> dict[str, Any]:
    subject, reading = read_subject(file, choice, sheet, positive_is_good=positive_is_good)
    return _report(subject, audit_reading(reading, choice.threshold)) | {"found_groups": reading.found}


def _report(subject: Subject, whole: Audit) -> dict[str, Any]:
    cohort = subject.cohort
    views = [(name, audit_cohort(replace(whole.cohort, groups=groups))) for name, groups in subject.groupings()]
    return {
        "title": cohort.title,
        "description": cohort.description,
        "positive_is_good": cohort.positive_is_good,
        "score_range": cohort.scores and (min(cohort.scores), max(cohort.scores)),
        "threshold": whole.threshold,
        "few_people": FEW_PEOPLE,
        "notes": [note for note in whole.notes if note not in views[-1][1].notes],
        "views": [
            replace(audit, threshold=whole.threshold, notes=[*audit.notes, *small_group_notes(audit.groups)]).as_json()
            | {"name": name}
            for name, audit in views
        ],
    }
