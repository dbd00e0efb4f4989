"""`fairladder doctor`."""

import json

import typer

from fairladder.cli.common import AsJson, DataDir, Exercises, read_settings

_COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}


def doctor(as_json: AsJson = False, exercises: Exercises = None, data_dir: DataDir = None) -> None:
    """Try the sandbox, the database and the broker. Exits with 1 if any has a fault."""
    from fairladder.services.doctor import examine

    findings = []
    for finding in examine(read_settings(exercises=exercises, data_dir=data_dir)):
        findings.append(finding)
        if not as_json:
            state = typer.style(f"{finding.state:5}", fg=_COLOURS[finding.state])
            typer.echo(f"{state}  {finding.part:8}  {finding.text}")
    if as_json:
        typer.echo(json.dumps([finding._asdict() for finding in findings], indent=2))
    raise typer.Exit(any(finding.state == "fault" for finding in findings))
