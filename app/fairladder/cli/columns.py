"""The options that say how to read a file's columns, for every command that takes a cohort from a file."""

import csv
import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from fairladder.cli.common import refuse

if TYPE_CHECKING:
    from fairladder.tables import ColumnChoice

_Command = Callable[..., None]

TableFile = Annotated[
    Path, typer.Argument(metavar="FILE", exists=True, dir_okay=False, help="A CSV, TSV, xlsx, xls or ods file.")
]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="The sheet to read, if several have the columns.")]


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, rich_help_panel="Columns", show_default=False)


def _choose(
    *,
    group: Annotated[list[str], _option("COL", "The group. Repeat it to cross columns.")],
    label: Annotated[str, _option("COL", "The true outcome.")],
    decision: Annotated[str | None, _option("COL", "The yes or no that was given.")] = None,
    score: Annotated[str | None, _option("COL", "A number, in place of a decision.")] = None,
    threshold: Annotated[str | None, _option("T", "The decision is 1 where score >= T.")] = None,
    positive: Annotated[list[str] | None, _option("VALUE", "Means 1 in the label or decision. Repeatable.")] = None,
    label_positive: Annotated[list[str] | None, _option("VALUE", "Means 1 in the label alone.")] = None,
    decision_positive: Annotated[list[str] | None, _option("VALUE", "Means 1 in the decision alone.")] = None,
    label_cutoff: Annotated[str | None, _option("N", "The label is 1 where its value >= N.")] = None,
    decision_cutoff: Annotated[str | None, _option("N", "The decision is 1 where its value >= N.")] = None,
    merge: Annotated[list[str] | None, _option("NEW=OLD,OLD", "Make one group of several. Repeatable.")] = None,
    keep: Annotated[list[str] | None, _option("GROUP", "Leave out all groups but these. Repeatable.")] = None,
    decimal: Annotated[Literal[".", ","] | None, _option("MARK", "The decimal mark, if 1,234 is unclear.")] = None,
) -> "ColumnChoice":
    from fairladder.tables import ColumnChoice

    if (decision is None) == (score is None):
        refuse("Give either --decision or --score.")
    return ColumnChoice(
        groups=group,
        label=label,
        decision=decision,
        score=score,
        threshold=typed_number("--threshold", threshold),
        positive=positive or (),
        label_positive=label_positive or (),
        decision_positive=decision_positive or (),
        label_cutoff=typed_number("--label-cutoff", label_cutoff),
        decision_cutoff=typed_number("--decision-cutoff", decision_cutoff),
        merge=_merges(merge or []),
        keep=keep or (),
        decimal=decimal,
    )


def with_options(name: str, gather: Callable[..., object]) -> Callable[[_Command], _Command]:
    """Puts the parameters of `gather` in place of a command's parameter `name`, which gets what `gather` returns."""
    options = inspect.signature(gather).parameters

    def decorate(command: _Command) -> _Command:
        @wraps(command)
        def run(**flags: Any) -> None:
            gathered = gather(**{option: flags.pop(option) for option in options})
            command(**flags, **{name: gathered})

        own = [parameter for parameter in inspect.signature(command).parameters.values() if parameter.name != name]
        parameters = [*own, *options.values()]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def with_columns(command: _Command) -> _Command:
    """Puts the column options in place of a command's `choice` parameter, and makes a `TableError` a refusal."""

    @wraps(command)
    def run(**flags: Any) -> None:
        from fairladder.tables import TableError

        try:
            command(**flags)
        except TableError as error:
            flag = "group" if error.setting == "groups" else (error.setting or "").replace("_", "-")
            refuse(f"{error} See --{flag}." if flag else str(error))

    return with_options("choice", _choose)(run)


def typed_number(flag: str, text: str | None) -> float | None:
    from fairladder.tables import parse_number

    if text is None:
        return None
    if (number := parse_number(text)) is None:
        refuse(f"{flag} takes a number such as 0.5 or 50%, not {text!r}.")
    return number


def _merges(texts: list[str]) -> dict[str, list[str]]:
    merges: dict[str, list[str]] = {}
    for text in texts:
        new, _, olds = " ".join(text.split()).partition("=")
        if not olds:
            refuse(f"--merge takes NEW=OLD,OLD, not {text!r}.")
        merges.setdefault(new, []).extend(next(csv.reader([olds], skipinitialspace=True)))
    return merges
