"""Options and error handling that the commands share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from fairladder.services.errors import RefusedError

if TYPE_CHECKING:
    from fairladder.services.installation import Installation
    from fairladder.settings import Settings

EXIT_REFUSED = 2

DataDir = Annotated[
    Path | None,
    typer.Option(help="The folder that holds the database.", show_default="your user data folder"),
]
Exercises = Annotated[
    list[Path] | None,
    typer.Option(metavar="DIR", exists=True, file_okay=False, help="A folder of more modules. Can be repeated."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
CourseName = Annotated[str | None, typer.Option(metavar="NAME", help="A course.", show_default="the open course")]
RungSlug = Annotated[str, typer.Argument(metavar="RUNG", help="A rung's slug, such as read-the-gap.")]


def refuse(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(EXIT_REFUSED)


@contextmanager
def refusals() -> Iterator[None]:
    """A refusal ends the command with its message, and no traceback."""
    try:
        yield
    except RefusedError as error:
        refuse(str(error))


def read_settings(**flags: Any) -> "Settings":
    from pydantic import ValidationError

    from fairladder.settings import Settings

    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        refuse(" ".join(f"FAIRLADDER_{str(e['loc'][0]).upper()}: {e['msg']}." for e in error.errors()))


@contextmanager
def open_site(*, with_rungs: bool = True, serving: bool = False, **flags: Any) -> Iterator["Installation"]:
    from fairladder.services.installation import Installation

    with refusals(), closing(Installation(read_settings(**flags), with_rungs=with_rungs, serving=serving)) as site:
        yield site
