"""A file and a choice of columns make a cohort."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import compress

from fairladder.fairness import Cohort
from fairladder.tables.choice import ColumnChoice
from fairladder.tables.column import Column
from fairladder.tables.errors import TableError
from fairladder.tables.groups import find_groups, merged_names, read_groups
from fairladder.tables.numbers import read_numbers
from fairladder.tables.outcomes import Outcome
from fairladder.tables.table import Source, open_table
from fairladder.tables.wording import fold, listed, quoted


@dataclass(frozen=True)
class CohortReading:
    cohort: Cohort
    left_out: dict[str, int]
    """How many people were in each group that was not kept."""
    notes: list[str]
    """What the person should know about how the file was read."""
    found: dict[str, int]
    """The size of each group as the file has it, largest first."""
    renamed: dict[str, str]
    """What each of those is called after merging."""
    attributes: dict[str, tuple[str, ...]] = field(repr=False)
    """Each person's value in each crossed column. A group's name cannot give these: it may be merged, or hold ×."""


def read_cohort(source: Source, choice: ColumnChoice, sheet: str | None = None) -> CohortReading:
    """The cohort has decisions if the choice gives a decision column or a threshold."""
    choice.check()
    roles = {role: name for role in ("label", "decision", "score") if (name := getattr(choice, role)) is not None}
    names = [*choice.groups, *roles.values()]
    table = open_table(source, sheet, {*map(fold, names)}.issubset)
    read = table.columns(names)
    grouping = read[: len(choice.groups)]
    groups = read_groups(grouping)
    attributes = {column.name: read_groups([column]) for column in grouping} if len(grouping) > 1 else {}
    found = Counter(groups)
    renamed = merged_names(found, choice.merge)
    groups = tuple(map(renamed.__getitem__, groups))
    columns = dict(zip(roles, read[len(choice.groups) :], strict=True))
    notes = [f"This is the sheet {quoted(table.sheet)}."] if table.sheet and len(table.sheets) > 1 else []

    left_out: dict[str, int] = {}
    if choice.keep:
        kept = set(find_groups(choice.keep, groups, "keep"))
        left_out = {name: size for name, size in Counter(groups).items() if name not in kept}
        mask = [group in kept for group in groups]
        columns = {role: column.only(mask) for role, column in columns.items()}
        attributes = {name: tuple(compress(values, mask)) for name, values in attributes.items()}
        groups = tuple(filter(kept.__contains__, groups))
    if left_out:
        notes.append(f"Left out: {sum(left_out.values()):,} of {len(mask):,} rows, those in {listed(left_out)}.")

    def numbers(column: Column, cutoff: float | None) -> dict[str, float]:
        values = read_numbers(column, choice.decimal, table.decimal_hint)
        low, high = min(values.values()), max(values.values())
        if cutoff is not None and not low < cutoff <= high:
            span = f"Column {quoted(column.name)} runs from {low:g} to {high:g}"
            notes.append(f"{span}, so {'everyone' if cutoff <= low else 'nobody'} reaches {cutoff:g}.")
        return values

    scores = None
    if score := columns.pop("score", None):
        scores = score.translate(numbers(score, choice.threshold))
    bits: dict[str, tuple[int, ...]] = {}
    outcomes = []
    for role, column in columns.items():
        if (cutoff := getattr(choice, f"{role}_cutoff")) is None:
            outcomes.append(Outcome(role, column))
        else:
            bits[role] = column.translate({text: int(n >= cutoff) for text, n in numbers(column, cutoff).items()})
    bits |= _read_outcomes(outcomes, choice, notes)
    cohort = Cohort(groups=groups, labels=bits["label"], decisions=bits.get("decision"), scores=scores)
    if choice.threshold is not None:
        cohort = cohort.with_threshold(choice.threshold)
    return CohortReading(cohort, left_out, notes, dict(found.most_common()), renamed, attributes)


def _read_outcomes(outcomes: list[Outcome], choice: ColumnChoice, notes: list[str]) -> dict[str, tuple[int, ...]]:
    sharing = [outcome for outcome in outcomes if not getattr(choice, f"{outcome.role}_positive")]
    for text in choice.positive:
        if not any(outcome.holds(text) for outcome in sharing):
            if not sharing:
                raise TableError(f"No column is left for the positive value {quoted(text)} to apply to.", "positive")
            raise TableError(" ".join(str(outcome.absent(text, "positive")) for outcome in sharing), "positive")
    coded = [outcome for outcome in sharing if any(map(outcome.holds, choice.positive))]

    bits = {}
    for outcome in outcomes:
        setting = f"{outcome.role}_positive"
        if own := getattr(choice, setting):
            # A column with one value may rightly have no positive. With more, the name is a slip.
            if len(outcome.spellings) > 1 and (absent := [text for text in own if not outcome.holds(text)]):
                raise outcome.absent(absent[0], setting)
            bits[outcome.role] = outcome.read_named(own, notes)
        elif outcome in coded:
            bits[outcome.role] = outcome.read_named(choice.positive, notes)
        elif any(outcome.spellings.keys() <= other.spellings.keys() for other in coded):
            # It holds only what the other column calls negative, and 1 beside a positive 2 could be either.
            if outcome.is_plain and any(outcome.read_plain()):
                holds = f"Column {quoted(outcome.column.name)} holds only {listed(outcome.spellings.values())}"
                raise TableError(f"{holds}: is that positive? Name this column's own positive value.", setting)
            bits[outcome.role] = outcome.read_named(choice.positive, notes)
        else:
            bits[outcome.role] = outcome.read_plain()
    return bits
