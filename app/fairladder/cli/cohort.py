"""`fairladder cohort`."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from fairladder.cli.cohort_review import report_change, review_and_add
from fairladder.cli.columns import Sheet, TableFile, typed_number, with_columns, with_options
from fairladder.cli.common import AsJson, CourseName, DataDir, Exercises, RungSlug, open_site, refuse

if TYPE_CHECKING:
    from fairladder.services.cohorts.drafts import Draft
    from fairladder.services.cohorts.recipes import Recipe
    from fairladder.services.installation import Installation
    from fairladder.tables import ColumnChoice

app = typer.Typer(help="Hidden cohorts of a course.", no_args_is_help=True)

_Recipe = TypeVar("_Recipe", bound="Recipe")

CohortId = Annotated[int, typer.Argument(metavar="ID", min=1, max=2**31 - 1, help="As `cohort list` shows it.")]


@dataclass(kw_only=True)
class _Adding:
    """The options of every command that adds a cohort."""

    course: CourseName = None
    title: Annotated[
        str, typer.Option(metavar="TEXT", help="What staff see. Students never do.", show_default=False)
    ] = ""
    sample: Annotated[
        int | None, typer.Option(metavar="N", help="Keep N people, in proportion by group and label.")
    ] = None
    min_skill: Annotated[
        str | None, typer.Option(metavar="S", help="The least TPR - FPR that counts.", show_default="a sound one")
    ] = None
    bad_news: Annotated[bool, typer.Option("--bad-news", help="A 1 is bad news, such as a risk flag.")] = False
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Review it, and save nothing.")] = False
    as_json: AsJson = False
    exercises: Exercises = None
    data_dir: DataDir = None

    def recipe(self, kind: type[_Recipe], **flags: Any) -> _Recipe:
        from pydantic import ValidationError

        flags |= {"title": self.title, "sample": self.sample, "positive_is_good": not self.bad_news}
        flags["min_skill"] = typed_number("--min-skill", self.min_skill)
        try:
            return kind(**{name: value for name, value in flags.items() if value is not None})
        except ValidationError as error:
            first = error.errors()[0]
            flag, *within = (str(part) for part in first["loc"] if not isinstance(part, int))
            flag = "group" if flag == "groups" else flag.replace("_", "-")
            refuse(f"{' '.join([f'--{flag}', *within])}: {first['msg'].removeprefix('Value error, ')}.")

    def add(self, draft: Callable[["Installation"], "Draft"]) -> None:
        from fairladder.services.access import as_operator

        with open_site(exercises=self.exercises, data_dir=self.data_dir) as site:
            review_and_add(site, as_operator(site, self.course), draft(site), self.dry_run, self.as_json)


@app.command()
@with_columns
@with_options("adding", _Adding)
def add(
    rung: RungSlug,
    file: TableFile,
    choice: "ColumnChoice",
    adding: _Adding,
    sheet: Sheet = None,
    bins: Annotated[int | None, typer.Option(metavar="N", help="Put the scores in N bins of about equal size.")] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Decides who is in a sample.")] = 0,
) -> None:
    """Add a hidden cohort from a file. It applies to the next Submit."""
    from fairladder.services.cohorts.drafts import draft_from_file
    from fairladder.services.cohorts.recipes import FileRecipe

    recipe = adding.recipe(FileRecipe, rung=rung, columns=choice, sheet=sheet, bins=bins, seed=seed)
    with file.open("rb") as source:
        adding.add(lambda site: draft_from_file(site, recipe, source, file.name))


@app.command()
@with_options("adding", _Adding)
def generate(
    rung: RungSlug,
    group: Annotated[list[str], typer.Option(metavar="NAME:SIZE:BASE_RATE:SKILL", help="Such as North:200:0.3:0.6.")],
    adding: _Adding,
    threshold: Annotated[str | None, typer.Option(metavar="T", help="For decisions.", show_default="0.5")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeats a draw.", show_default="random")] = None,
) -> None:
    """Add a hidden cohort of made-up people. Give --group once for each group."""
    from fairladder.services.cohorts.drafts import draft_from_plans
    from fairladder.services.cohorts.recipes import PlanRecipe

    own = {"groups": list(map(_plan, group)), "threshold": typed_number("--threshold", threshold), "seed": seed}
    recipe = adding.recipe(PlanRecipe, rung=rung, **own)
    typer.echo(f"The seed is {recipe.seed}.", err=True)
    adding.add(lambda site: draft_from_plans(site, recipe))


@app.command("list")
def list_(course: CourseName = None, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """List a course's cohorts, retired ones too."""
    from fairladder.services.access import as_operator
    from fairladder.services.cohorts.catalogue import list_cohorts

    with open_site(data_dir=data_dir) as site:
        cohorts = list_cohorts(site, as_operator(site, course))
    if as_json:
        typer.echo(json.dumps({"cohorts": [each.model_dump(mode="json") for each in cohorts]}, indent=2))
        return
    for each in cohorts:
        state = "retired" if each.retired_at else "in use"
        facts = f"{each.rung}, {each.name}, {each.size:,} people, added {each.created_at:%Y-%m-%d}"
        typer.echo(f"{each.id:>4}  {state:<7}  {facts}: {each.title}")
    if not cohorts:
        typer.echo("This course has no cohorts of its own.")


@app.command()
def retire(cohort: CohortId, course: CourseName = None, data_dir: DataDir = None) -> None:
    """Stop grading on a cohort. It is kept."""
    from fairladder.services.access import as_operator
    from fairladder.services.cohorts.catalogue import retire_cohort

    with open_site(data_dir=data_dir) as site:
        retired = retire_cohort(site, staff := as_operator(site, course), cohort)
        report_change(site, staff, retired.rung, f"Retired {retired.name} from {retired.rung}.")


@app.command()
def restore(cohort: CohortId, course: CourseName = None, exercises: Exercises = None, data_dir: DataDir = None) -> None:
    """Bring a retired cohort back, if it is still admitted."""
    from fairladder.services.access import as_operator
    from fairladder.services.cohorts.catalogue import restore_cohort

    with open_site(exercises=exercises, data_dir=data_dir) as site:
        restored = restore_cohort(site, staff := as_operator(site, course), cohort)
        report_change(site, staff, restored.rung, f"{restored.name} is in use on {restored.rung}.")


def _plan(text: str) -> dict[str, Any]:
    name, *numbers = text.rsplit(":", 3)
    if len(numbers) != 3:
        refuse(f"--group takes NAME:SIZE:BASE_RATE:SKILL, such as North:200:0.3:0.6, not {text!r}.")
    size, base_rate, skill = (typed_number("Each figure of --group", number) for number in numbers)
    return {"name": name, "size": size, "base_rate": base_rate, "skill": skill}
