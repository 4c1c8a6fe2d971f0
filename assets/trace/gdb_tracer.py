"""Runs the harness inside gdb, and reports each line of the solution as `src/trace/recording.rs`
describes. Load it, and call `main`.

The program is never called into. Arrays and vectors are read as bytes, which is many times quicker
than reading them through gdb's values, and maps through the standard library's pretty printers.
"""

from __future__ import annotations

import contextlib
import itertools
import json
import os
import re
import struct
from dataclasses import dataclass
from typing import Any

import gdb  # type: ignore[import-untyped, import-not-found, unused-ignore]

MOST_ENTRIES = 1500
LONGEST_TEXT = 24
INTEGERS = {1: "b", 2: "h", 4: "i", 8: "q"}
FUNCTIONS = re.compile(r"std::function|<lambda|\(lambda")
MAPS = re.compile(r"std::(__\w+::)?(unordered_)?map<")


def send(kind: str, **fields: Any) -> None:
    os.write(1, f"\n@trace:{json.dumps({kind: fields})}\n".encode())


def plain(value: Any) -> Any:
    """`value` without its reference and its typedefs."""
    if value.type.strip_typedefs().code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
        value = value.referenced_value()
    return value.cast(value.type.strip_typedefs().unqualified())


def scalar(value: Any) -> int | str:
    value = plain(value)
    if value.type.code == gdb.TYPE_CODE_INT:
        return int(value)
    if value.type.code == gdb.TYPE_CODE_FLT:
        real = float(value)
        if abs(real) >= 2**63:
            return "inf" if real > 0 else "-inf"
        return int(real) if real.is_integer() else str(real)
    text = re.sub(r"\w+ = |\[\d+\] = |^std::\w+ containing ", "", value.format_string(max_elements=24))
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT] + "…"


@dataclass
class Span:
    """Elements that lie side by side in memory."""

    address: int
    length: int
    element: Any

    @staticmethod
    def of(value: Any, guessed_length: int) -> Span | None:
        """The elements of an array or a vector. A pointer is taken to have `guessed_length`."""
        kind, name = value.type.code, value.type.name or ""
        if re.match(r"std::(__\w+::)?array<", name):
            return Span.of(plain(value[value.type.fields()[0]]), guessed_length)
        if re.match(r"std::(__\w+::)?vector<(?!bool)", name):
            element = value.type.template_argument(0).strip_typedefs()
            first, end = struct.unpack("PP", read(int(value.address), struct.calcsize("PP")))
            return Span(first, max(0, end - first) // element.sizeof, element)
        if kind not in (gdb.TYPE_CODE_ARRAY, gdb.TYPE_CODE_PTR):
            return None
        element = value.type.target().strip_typedefs()
        if kind == gdb.TYPE_CODE_ARRAY:
            return Span(int(value.address), value.type.range()[1] + 1, element)
        is_table = element.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_ARRAY)
        return Span(int(value), guessed_length, element) if is_table else None

    def item(self, index: int) -> Any:
        address = gdb.Value(self.address + index * self.element.sizeof)
        return address.cast(self.element.pointer()).dereference()

    def scalars(self, most: int) -> list[Any]:
        length, size = min(self.length, most), self.element.sizeof
        if self.element.code != gdb.TYPE_CODE_INT or size not in INTEGERS:
            return [scalar(self.item(index)) for index in range(length)]
        code = INTEGERS[size].upper() if "unsigned" in str(self.element) else INTEGERS[size]
        return list(struct.unpack(f"{length}{code}", read(self.address, length * size)))


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size)) if size else b""


def map_entries(value: Any) -> dict[str, Any] | None:
    printer = gdb.default_visualizer(value) if MAPS.match(value.type.name or "") else None
    if printer is None:
        return None
    parts = [part for _, part in itertools.islice(printer.children(), 2 * MOST_ENTRIES)]
    entries = {}
    for key, entry in zip(parts[::2], parts[1::2]):
        row = map_entries(plain(entry))
        entries[str(scalar(key))] = scalar(entry) if row is None else row
    return entries


@dataclass
class Call:
    """A call of one of the solution's functions that is under way."""

    frame: Any
    finish: Any
    line: int = 0
    address: int = 0
    # Past its closing brace, its vectors are being freed.
    is_leaving: bool = False


class Tracer:
    def __init__(self, solution: str, most_rows: int, most_columns: int) -> None:
        self.solution = solution
        self.most_rows = most_rows
        self.most_columns = most_columns
        self.lines: list[str] = []
        # The line at each breakpoint, and the first breakpoint of each line.
        self.stops: dict[int, int] = {}
        self.line_starts: dict[int, int] = {}
        # The breakpoints at the functions' closing braces.
        self.exits: set[int] = set()
        self.globals: list[Any] = []
        self.calls: list[Call] = []
        self.reported: dict[int, Any] = {}

    def set_breakpoints(self) -> None:
        table = gdb.decode_line(f"{self.solution}:1")[1][0].symtab
        with open(table.fullname(), encoding="utf-8", errors="replace") as source:
            self.lines = ["", *source.read().split("\n")]
        functions: dict[int, dict[int, int]] = {}
        for entry in sorted(table.linetable(), key=lambda entry: int(entry.pc)):
            block = function_block(gdb.block_for_pc(entry.pc))
            # At a function's first instruction, its arguments are not yet in place.
            if entry.line and block and entry.pc != block.start and is_traced(block.function.name):
                functions.setdefault(block.start, {})[entry.pc] = entry.line
        for lines in functions.values():
            self.add_function(lines)
        for symbol in itertools.chain(table.global_block(), table.static_block()):
            if symbol.is_variable and symbol.symtab and symbol.symtab.filename == table.filename:
                self.globals.append(symbol)

    def add_function(self, lines: dict[int, int]) -> None:
        """Stops at each of a function's `lines`, which are given by address, from the lowest."""
        starts: dict[int, int] = {}
        for address, line in lines.items():
            starts.setdefault(line, address)
        self.line_starts.update(starts)
        last = max(starts)
        is_brace = self.lines[last].lstrip().startswith("}")
        body_end = max((address for line, address in starts.items() if line < last), default=0)
        for address, line in lines.items():
            if is_brace and line == last:
                # With an array of variable length, the closing brace has code before the body too.
                if address < body_end:
                    continue
                self.exits.add(address)
            self.stops[address] = line
            gdb.Breakpoint(f"*{address}", internal=True).silent = True

    def is_initialised(self, symbol: Any, line: int, address: int) -> bool:
        """Whether a local's declaration has run. Until then it holds rubbish."""
        if symbol.is_argument or not 0 < symbol.line < len(self.lines):
            return True
        if re.search(r"\bfor\b", self.lines[symbol.line]):
            return line >= symbol.line and address != self.line_starts.get(symbol.line)
        return any(";" in text for text in self.lines[symbol.line : line])

    def variables(self, call: Call) -> dict[str, Any]:
        """The call's locals, and the fields, captures and globals that they don't hide."""
        blocks = [call.frame.block()]
        while blocks[-1].function is None:
            blocks.append(blocks[-1].superblock)
        found, owners = {}, []
        for symbol in itertools.chain(*reversed(blocks)):
            if symbol.name in ("this", "__closure"):
                owners.append(symbol.value(call.frame).dereference())
            elif (symbol.is_variable or symbol.is_argument) and not symbol.name.startswith("__"):
                if self.is_initialised(symbol, call.line, call.address):
                    found[symbol.name] = symbol.value(call.frame)
        for owner in owners:
            for field in owner.type.strip_typedefs().fields():
                if field.name and not field.is_base_class and not field.name.endswith("this"):
                    found.setdefault(field.name.removeprefix("__"), owner[field])
        for symbol in self.globals:
            found.setdefault(symbol.name.rpartition(":")[2], symbol.value())
        return {name: it for name, it in found.items() if not FUNCTIONS.search(str(it.type))}

    def container(self, value: Any) -> tuple[int, Any] | None:
        """The id and the contents of a list or a map."""
        entries = map_entries(value)
        if entries is not None:
            return int(value.address), entries
        span = Span.of(value, max(self.most_rows, self.most_columns))
        if span is None:
            return None
        first = Span.of(span.item(0), self.most_columns) if span.length else None
        if first is None:
            return span.address, span.scalars(MOST_ENTRIES)
        is_large = span.length * first.length > MOST_ENTRIES
        rows = []
        # The rows that a pointer leads to may be fewer than was guessed.
        with contextlib.suppress(gdb.error, OverflowError):
            for index in range(min(span.length, self.most_rows if is_large else MOST_ENTRIES)):
                row = Span.of(span.item(index), self.most_columns) or first
                rows.append(row.scalars(self.most_columns if is_large else MOST_ENTRIES))
        return span.address, rows

    def look(self, call: Call) -> list[Any]:
        """Reports the containers that have changed, and returns the variables."""
        found: list[Any] = []
        for name, value in self.variables(call).items():
            # One that can't be read is left out.
            with contextlib.suppress(gdb.error, OverflowError, ValueError):
                container = self.container(plain(value))
                if container is None:
                    found.append([name, scalar(value)])
                    continue
                address, contents = container
                if self.reported.get(address) != contents:
                    self.reported[address] = contents
                    send("container", id=address, name=name, contents=contents)
                found.append([name, {"id": address}])
        return found

    def end_calls(self) -> None:
        """Reports the calls that have ended."""
        while self.calls and not self.calls[-1].frame.is_valid():
            finish = self.calls.pop().finish
            if self.calls and not self.calls[-1].is_leaving:
                self.look(self.calls[-1])
            result = finish.return_value
            send("return", value=None if result is None else scalar(result))

    def on_line(self, frame: Any, address: int) -> None:
        if not self.calls or self.calls[-1].frame != frame:
            finish = gdb.FinishBreakpoint(frame, internal=True)
            finish.silent = True
            self.calls.append(Call(frame, finish))
        call, line = self.calls[-1], self.stops[address]
        # A line has several breakpoints, and only a loop comes back to an earlier one.
        is_step = line != call.line or address <= call.address
        call.line, call.address = line, address
        if not is_step or call.is_leaving:
            return
        found = self.look(call)
        call.is_leaving = address in self.exits
        if not call.is_leaving:
            name = frame.name().partition("(")[0].rpartition(":")[2]
            name = "lambda" if name.startswith("operator") or not name else name
            send("line", number=line, function=name, depth=len(self.calls), locals=found)


def function_block(block: Any) -> Any:
    while block is not None and block.function is None:
        block = block.superblock
    return block


def is_traced(function: str) -> bool:
    """Whether it is neither a constructor, a destructor nor the setting up of globals."""
    return not re.search(r"(\b\w+)::~?\1\(|^_GLOBAL_|^__static_init", function)


def main(solution: str, most_rows: int, most_columns: int) -> None:
    for setting in ["breakpoint always-inserted on", "print frame-arguments none", "width 0"]:
        gdb.execute(f"set {setting}")
    signals = []
    gdb.events.stop.connect(lambda stop: signals.append(isinstance(stop, gdb.SignalEvent)))
    tracer = Tracer(solution, most_rows, most_columns)
    # The addresses of the lines are known only once the program has been loaded.
    gdb.execute("starti", to_string=True)
    tracer.set_breakpoints()
    while True:
        signals.clear()
        gdb.execute("continue", to_string=True)
        if not gdb.selected_inferior().pid or any(signals):
            return
        tracer.end_calls()
        frame = gdb.newest_frame()
        if frame.pc() in tracer.stops:
            tracer.on_line(frame, frame.pc())
