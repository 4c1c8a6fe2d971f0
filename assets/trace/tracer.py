"""Runs the harness, and reports each line of the solution as `src/trace/recording.rs` describes.

Usage: tracer.py SOLUTION MOST_ROWS MOST_COLUMNS HARNESS [ARGUMENT...]
"""

from __future__ import annotations

import array
import collections
import itertools
import json
import math
import os
import runpy
import sys
import threading
from types import FrameType
from typing import Any

MOST_ENTRIES = 1500
LONGEST_TEXT = 24
LISTS = (list, collections.deque, array.array)
COMPREHENSIONS = {"<listcomp>", "<dictcomp>", "<setcomp>", "<genexpr>"}


def scalar(value: Any) -> int | str | None:
    if value is None:
        return None
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, (int, float)):
        if abs(value) >= 2**63:
            return "inf" if value > 0 else "-inf"
        if not math.isnan(value) and value == int(value):
            return int(value)
    # Any other `repr` may be the solution's own code, or very long.
    is_short = isinstance(value, (tuple, list, set, str)) and len(value) <= 100
    if not is_short and not isinstance(value, float):
        return type(value).__name__
    text = repr(value)
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT] + "…"


def is_container(value: Any) -> bool:
    return isinstance(value, (*LISTS, dict)) or type(value).__name__ == "ndarray"


def entries(container: Any, most: int, convert: Any) -> Any:
    if isinstance(container, dict):
        items = itertools.islice(container.items(), most)
        return {str(scalar(key)): convert(value) for key, value in items}
    if type(container).__name__ == "ndarray":
        container = container.flatten().tolist() if container.ndim == 0 else container.tolist()
    return [convert(value) for value in itertools.islice(container, most)]


def variables(frame: FrameType) -> dict[str, Any]:
    """The frame's locals, and the attributes and globals that its code names."""
    found = dict(frame.f_locals)
    owner = found.pop("self", None)
    attributes = {**vars(type(owner)), **getattr(owner, "__dict__", {})}
    for name in frame.f_code.co_names:
        if name in attributes:
            found[f"self.{name}"] = attributes[name]
        elif isinstance(frame.f_globals.get(name), (int, dict, *LISTS)):
            found.setdefault(name, frame.f_globals[name])
    return {name: value for name, value in found.items() if not callable(value)}


class Tracer:
    def __init__(self, solution: str, most_rows: int, most_columns: int) -> None:
        self.solution = solution
        self.most_rows = most_rows
        self.most_columns = most_columns
        self.out = os.fdopen(os.dup(1), "w", encoding="utf-8")
        self.depth = 0
        self.is_loading = False
        self.is_unwinding = False
        # Each container is kept alive here, so that no other gets its id.
        self.reported: dict[int, tuple[Any, Any]] = {}

    def send(self, kind: str, **fields: Any) -> None:
        print("\n@trace:" + json.dumps({kind: fields}), file=self.out, flush=True)

    def contents(self, container: Any) -> Any:
        most_rows = most_columns = MOST_ENTRIES
        first = None if isinstance(container, dict) else next(iter(container), None)
        if first is not None and is_container(first) and len(container) * len(first) > MOST_ENTRIES:
            most_rows, most_columns = self.most_rows, self.most_columns

        def row(value: Any) -> Any:
            return entries(value, most_columns, scalar) if is_container(value) else scalar(value)

        return entries(container, most_rows, row)

    def look(self, frame: FrameType) -> list[Any]:
        """Reports the containers that have changed, and returns the variables."""
        found: list[Any] = []
        for name, value in variables(frame).items():
            if not is_container(value):
                found.append([name, scalar(value)])
                continue
            contents = self.contents(value)
            if self.reported.get(id(value), (None, None))[1] != contents:
                self.reported[id(value)] = (value, contents)
                rows = [id(row) for row in value if is_container(row)] if type(value) is list else []
                shared = len(set(rows)) < len(rows)
                self.send("container", id=id(value), name=name, contents=contents, shared=shared)
            found.append([name, {"id": id(value)}])
        return found

    def on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        code = frame.f_code
        if self.is_loading or os.path.basename(code.co_filename) != self.solution:
            return None
        if code.co_name == "<module>":
            self.is_loading = True
            return self.on_loading
        if code.co_name in COMPREHENSIONS:
            return None
        self.depth += 1
        return self.on_event

    def on_loading(self, _frame: FrameType, event: str, _argument: Any) -> Any:
        self.is_loading = event != "return"
        return self.on_loading

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        found = self.look(frame)
        if event == "line":
            self.is_unwinding = False
            name = frame.f_code.co_name
            self.send("line", number=frame.f_lineno, function=name, depth=self.depth, locals=found)
        elif event == "exception":
            self.is_unwinding = not issubclass(argument[0], StopIteration)
        elif event == "return":
            self.send("unwind" if self.is_unwinding else "return", value=scalar(argument))
            self.depth -= 1
        return self.on_event


def main() -> None:
    tracer = Tracer(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.argv = sys.argv[4:]
    threading.settrace(tracer.on_call)
    sys.settrace(tracer.on_call)
    runpy.run_path(sys.argv[0], run_name="__main__")


main()
