"""The `fairladder` command. Commands import what they need when they run, so that `--help` is instant."""

import atexit
import gc

import typer

from fairladder.cli import audit, backups, check, cohort, doctor, grade, new, regrade, reset_password, serve, worker

app = typer.Typer(
    help="A practice ladder that teaches fairness in machine learning.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _collect_seldom(context: typer.Context) -> None:
    # Nearly all that a short command allocates is its imports, in which the collector finds nothing to free.
    if context.invoked_subcommand not in ("serve", "worker"):
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)


app.command()(serve.serve)
app.command()(worker.worker)
app.command()(grade.grade)
app.command()(audit.audit)
app.command()(new.new)
app.command()(check.check)
app.command()(regrade.regrade)
app.command()(reset_password.reset_password)
app.add_typer(cohort.app, name="cohort")
app.command()(doctor.doctor)
app.command()(backups.backup)
app.command()(backups.restore)
app.command()(backups.move_to_postgresql)
