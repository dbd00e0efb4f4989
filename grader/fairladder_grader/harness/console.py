"""Runs scratch code as a notebook cell would: its last expression and its figures are the result."""

import ast
import base64
import io
import json
import sys
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from fairladder_grader.harness.learner_code import describe_error, new_module
from fairladder_grader.harness.protocol import LEARNER_FILE
from fairladder_grader.harness.values import printable

MAX_FIGURES = 8
MAX_ROWS = 100
MAX_COLUMNS = 40
_MAX_CELL = 200
_MAX_VALUE = 20_000
_MAX_FIGURE_PIXELS = 1600
_FIGURE_DPI = 110


class Cohorts(Mapping[str, Any]):
    """The visible cohorts by name. Each becomes a DataFrame when it is first asked for."""

    def __init__(self, columns: dict[str, str]) -> None:
        self._columns = columns
        self._frames: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        import pandas as pd

        if name not in self._columns:
            raise KeyError(f"there is no cohort named {name!r}; the names are {', '.join(self)}")
        if name not in self._frames:
            self._frames[name] = pd.DataFrame(json.loads(self._columns[name]))
        return self._frames[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def __repr__(self) -> str:
        return f"<cohorts: {', '.join(self)}>"


def run(code: str, cohorts: dict[str, str]) -> dict[str, Any]:
    scope = new_module("__main__", code)
    scope["cohorts"] = Cohorts(cohorts)
    warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")  # plt.show() is harmless here.
    result: dict[str, Any] = {}
    try:
        result |= _show(_evaluate(code, scope))
    except BaseException as error:
        if not (isinstance(error, SystemExit) and not error.code):
            result["error"] = describe_error(error)
    try:
        result["figures"] = _figures()
    except Exception as error:
        result.setdefault("error", describe_error(error))
    return result


def _evaluate(code: str, scope: dict[str, Any]) -> object:
    cell = ast.parse(code, LEARNER_FILE)
    last = None
    if cell.body and isinstance(statement := cell.body[-1], ast.Expr):
        last = ast.Expression(statement.value)
        cell.body.pop()
    exec(compile(cell, LEARNER_FILE, "exec", dont_inherit=True), scope)
    return last and eval(compile(last, LEARNER_FILE, "eval", dont_inherit=True), scope)


def _show(value: Any) -> dict[str, Any]:
    if value is None or _is_drawing(value):
        return {}
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(value, pandas.Series):
        value = value.to_frame("value" if value.name is None else value.name)
    if pandas and isinstance(value, pandas.DataFrame):
        return {"table": _table(value)}
    text = repr(value)
    return {"value": printable(text if len(text) <= _MAX_VALUE else text[:_MAX_VALUE] + " …")}


def _is_drawing(value: Any) -> bool:
    """What plotting calls return says nothing that the figure does not."""
    sample = value[0] if type(value) is list and value else value
    return type(sample).__module__.startswith("matplotlib.")


def _table(frame: Any) -> dict[str, Any]:
    start = frame.iloc[:MAX_ROWS, :MAX_COLUMNS]
    return {
        "index_name": _cell(tuple(name for name in frame.index.names if name is not None)),
        "columns": [_cell(name) for name in start.columns],
        "index": [_cell(name) for name in start.index],
        "rows": [[_cell(value) for value in row[1:]] for row in start.itertuples(name=None)],
        "total_rows": frame.shape[0],
        "total_columns": frame.shape[1],
    }


def _cell(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_cell, value))[:_MAX_CELL]
    if isinstance(value, float):
        # Six decimals as pandas shows them, but never a small number as 0.
        return str(float(f"{value:.6g}" if abs(value) < 1e-3 else f"{value:.6f}"))
    return printable(str(value)[:_MAX_CELL])


def _figures() -> list[str]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    if not pyplot:
        return []
    numbers = pyplot.get_fignums()
    if len(numbers) > MAX_FIGURES:
        print(f"Only the first {MAX_FIGURES} of {len(numbers)} figures are shown.", file=sys.stderr)
    images = []
    for number in numbers[:MAX_FIGURES]:
        figure, image = pyplot.figure(number), io.BytesIO()
        figure.set_dpi(min(_FIGURE_DPI, _MAX_FIGURE_PIXELS / max(figure.get_size_inches())))
        # "tight" goes through the whole drawing twice, which only a layout that is yet to be worked out needs.
        frame = "tight" if figure.get_layout_engine() else figure.get_tightbbox().padded(0.1)
        figure.savefig(image, format="png", dpi="figure", bbox_inches=frame, pil_kwargs={"compress_level": 1})
        images.append(base64.b64encode(image.getvalue()).decode())
    return images
