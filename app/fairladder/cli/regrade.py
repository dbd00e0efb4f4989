"""`fairladder regrade`."""

import sys
from typing import Annotated

import typer

from fairladder.cli.common import CourseName, DataDir, Exercises, RungSlug, open_site, refuse

_MOVES_SHOWN = 30


def regrade(
    rung: RungSlug,
    course: CourseName = None,
    yes: Annotated[bool, typer.Option("--yes", help="Apply it without asking.")] = False,
    everything: Annotated[bool, typer.Option("--all", help="Also attempts graded on the present tests.")] = False,
    exercises: Exercises = None,
    data_dir: DataDir = None,
) -> None:
    """Grade a rung's attempts on its present tests, show who would move, and apply that."""
    import os

    from fairladder.services import regrades
    from fairladder.services.access import as_operator
    from fairladder.services.regrading import run_preview
    from fairladder.tables.wording import printable

    os.nice(10)  # A running server's learners come first.
    with open_site(exercises=exercises, data_dir=data_dir) as site:
        staff, chosen = as_operator(site, course), site.rung(rung)
        if reason := site.sandbox.unconfined_reason:
            refuse(f"Learners' code cannot be confined here, because {reason}.")
        regrade_id = regrades.start_regrade(site, staff, chosen, everything=everything)
        view = regrades.view_regrade(site, staff, regrade_id)
        if not view.total:
            regrades.discard_regrade(site, staff, regrade_id)
            up_to_date = "Every attempt was graded on the present tests. --all grades them again anyway."
            typer.echo("There are no attempts to grade." if everything else up_to_date)
            return
        with typer.progressbar(length=view.total, label="Grading", show_pos=True, file=sys.stderr) as bar:
            bar.update(view.done)
            run_preview(site, regrade_id, bar.update)
        view = regrades.view_regrade(site, staff, regrade_id)
        for move in view.moves[:_MOVES_SHOWN]:
            held = "  (an override holds their grade)" if move.overridden else ""
            typer.echo(f"{move.before:7.1%} -> {move.after:6.1%}  {printable(move.name)}{held}")
        typer.echo(
            f"People who would move: {len(view.moves):,}. Attempts whose score changes: {view.changed_attempts:,}."
        )
        if not yes:
            typer.confirm("Apply this?", abort=True)
        typer.echo(regrades.apply_regrade(site, staff, regrade_id))
