"""Turns whatever a learner's function returned into JSON that says what it holds.

A JSON object is always a tag, so no group name can be mistaken for one. `fairladder_grader.values` reads it.
"""

import sys
from collections.abc import Iterable, Iterator, Mapping, MappingView, Sequence, Set
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real
from typing import Any

MAX_DEPTH = 8
MAX_ITEMS = 200_000
LARGEST_WHOLE_NUMBER = 2**63


class TooLargeError(Exception):
    pass


def encode(value: object) -> Any:
    try:
        return _Encoder().encode(value, 0)
    except TooLargeError:
        return {"other": f"<a {type(value).__name__} too large or too deeply nested to be an answer>"}


def printable(text: str) -> str:
    """Text without lone surrogates, which UTF-8 cannot carry."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


class _Encoder:
    def __init__(self) -> None:
        self._items_left = MAX_ITEMS
        # A value can come from these only if they are loaded already.
        self._numpy = sys.modules.get("numpy")
        self._pandas = sys.modules.get("pandas")

    def encode(self, value: Any, depth: int) -> Any:
        self._items_left -= 1
        if depth > MAX_DEPTH or self._items_left < 0:
            raise TooLargeError
        if value is None or type(value) in (float, bool):
            return value
        if type(value) is dict:  # The usual answer need not wait for the checks below.
            return self._mapping(value.keys(), value.values(), depth)
        if value is ...:
            return {"other": "<not filled in yet>"}
        if isinstance(value, str):
            return printable(str.__str__(value))
        if isinstance(value, (int, Integral)):
            return int(value) if abs(int(value)) < LARGEST_WHOLE_NUMBER else {"other": "<a huge number>"}
        if isinstance(value, Mapping):
            return self._mapping(value.keys(), value.values(), depth)
        if isinstance(value, tuple):
            return {"tuple": self._items(value, depth)}
        if isinstance(value, Real | Decimal):
            return float(value)
        if self._numpy and isinstance(value, self._numpy.ndarray | self._numpy.generic):
            if value.size > MAX_ITEMS:
                raise TooLargeError
            return self.encode(value.tolist(), depth + (value.ndim == 0))
        if pandas := self._pandas:
            if value is pandas.NA or value is pandas.NaT:
                return None
            if isinstance(value, pandas.Series):
                return {"series": True, **self._mapping(value.index, value, depth)}
            if isinstance(value, pandas.DataFrame):
                return {
                    "index": self._items(value.index, depth),
                    "columns": self._items(value.columns, depth),
                    "rows": [self._items(row[1:], depth) for row in value.itertuples(name=None)],
                }
            if isinstance(value, pandas.Index | pandas.api.extensions.ExtensionArray):
                return self._items(value, depth)
        if isinstance(value, Sequence | Set | MappingView | Iterator) and not isinstance(value, bytes):
            return self._items(value, depth)  # type: ignore[arg-type]
        return {"other": printable(repr(value)[:200])}

    def _items(self, items: Iterable[Any], depth: int) -> list[Any]:
        return [self.encode(item, depth + 1) for item in islice(items, MAX_ITEMS + 1)]

    def _mapping(self, keys: Iterable[Any], values: Iterable[Any], depth: int) -> dict[str, Any]:
        encoded_keys = self._items(keys, depth)
        if len(set(map(repr, encoded_keys))) < len(encoded_keys):
            # A Series can repeat a label, and a mapping would hide all but its last value.
            return {"other": "<a Series with a repeated label>"}
        return {"keys": encoded_keys, "values": self._items(values, depth)}
