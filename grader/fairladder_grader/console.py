"""Runs scratch code and checks the shape of what the child says about it."""

import json
from collections.abc import Mapping
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from fairladder_grader.endings import limit_verdict
from fairladder_grader.harness.console import MAX_COLUMNS, MAX_FIGURES, MAX_ROWS
from fairladder_grader.harness.protocol import has_more_items
from fairladder_grader.results import CodeError, Table, Usage, Verdict
from fairladder_grader.sandbox.jobs import Ending, Job, Runner, Stage
from fairladder_grader.sandbox.stacks import TABLES, stack_for

_MOST_ITEMS = 2 * MAX_ROWS * MAX_COLUMNS
_PngInBase64 = Annotated[str, Field(pattern=r"^iVBORw0KGgo[A-Za-z0-9+/]*={0,2}$")]


class _Cell(BaseModel):
    value: str | None = None
    table: Table | None = None
    figures: list[_PngInBase64] = Field(default=[], max_length=MAX_FIGURES)
    error: CodeError | None = None


class ConsoleResult(_Cell):
    verdict: Verdict
    stdout: str
    stderr: str
    usage: Usage


def run_console(runner: Runner, code: str, cohorts: Mapping[str, str]) -> ConsoleResult:
    """`cohorts` holds public ones only, by name. Each is JSON of its columns, which the child parses if it is used."""
    request = json.dumps({"kind": "console", "code": code, "shown": True, "cohorts": cohorts}).encode() + b"\n"
    stack = max(stack_for(code), TABLES if "cohorts" in code else 0)
    outcome = runner.run(Job(stack, [Stage(request, 1)], shown=True))
    cell, verdict = _Cell(), limit_verdict(outcome.ending) or Verdict.ERROR
    if outcome.ending is Ending.COMPLETE and not has_more_items(outcome.replies[0], _MOST_ITEMS):
        try:
            cell = _Cell.model_validate_json(outcome.replies[0])
        except ValidationError:
            pass
        else:
            verdict = Verdict.ERROR if cell.error else Verdict.OK
    return ConsoleResult(
        **dict(cell), verdict=verdict, stdout=outcome.stdout, stderr=outcome.stderr, usage=outcome.usage
    )
