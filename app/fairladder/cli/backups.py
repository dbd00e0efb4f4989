"""`fairladder backup`, `restore` and `move-to-postgresql`."""

from pathlib import Path
from typing import Annotated

import typer

from fairladder.cli.common import DataDir, read_settings, refusals


def backup(file: Annotated[Path, typer.Argument(metavar="FILE")], data_dir: DataDir = None) -> None:
    """Write everything, secrets too, to one new file. The server may be running."""
    from fairladder.services import backups

    with refusals():
        backups.back_up(read_settings(data_dir=data_dir), file)
    typer.echo(f"Saved {file}. It holds hidden cohorts and secrets, so keep it private.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", exists=True, dir_okay=False)],
    replace: Annotated[bool, typer.Option("--replace", help="Back up and replace a database that is in use.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Restore a backup, to SQLite or PostgreSQL. Stop the servers first."""
    from fairladder.services import backups

    with refusals():
        counts, earlier = backups.restore(read_settings(data_dir=data_dir), file, replace=replace)
    typer.echo(f"Restored {_summary(counts)}." + (f" What was there before is in {earlier}." if earlier else ""))


def move_to_postgresql(data_dir: DataDir = None) -> None:
    """Copy the SQLite database to FAIRLADDER_DATABASE_URL. Stop the server first."""
    from fairladder.services import backups

    with refusals():
        counts = backups.move_to_postgresql(read_settings(data_dir=data_dir))
    typer.echo(f"Moved {_summary(counts)}. The SQLite file is as it was: remove it once you have checked.")


def _summary(counts: dict[str, int]) -> str:
    return ", ".join(f"{table}: {count:,}" for table, count in counts.items())
