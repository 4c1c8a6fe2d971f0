"""Runs a solution on each case of standard input, and marks its answers in the output."""

import ast
import importlib.util
import inspect
import re
import sys
import textwrap
import threading
import traceback
from collections.abc import Callable
from os import _exit
from typing import Any

MARK = "\n@dungeonlab:"
PRELUDE = """
from bisect import *
from collections import *
from copy import *
from functools import *
from heapq import *
from itertools import *
from math import *
from operator import *
from random import *
from string import *
from sys import *
from typing import *
from builtins import *
import array, bisect, collections, copy, functools, heapq, itertools, math, operator, random, re
import string, sys, typing
xrange = range
long = int
maxint = sys.maxint = sys.maxsize
def _divide(a, b): return a // b if isinstance(a, int) and isinstance(b, int) else a / b
"""
PRINT_STATEMENT = re.compile(r"(?m)^([^#\"'\n]*?\bprint)[ \t]+([^(=\s].*?)[ \t]*(#[^\"'\n]*)?$")
SIZE_NAME = re.compile(r"(?i)[mnrchw]|(n|num)?_?(rows?|cols?|columns?)|height|width")


class Python2Division(ast.NodeTransformer):
    """Makes `/` round down between integers."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Div):
            return node
        call = ast.Call(ast.Name("_divide", ast.Load()), [node.left, node.right], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))


def parse(text: str, name: str) -> ast.Module:
    """Parses Python 3, or the Python 2 that differs from it only in `print` and `/`."""
    tree: ast.Module | None
    try:
        tree = ast.parse(text, name)
        names = {getattr(node, "id", getattr(node, "attr", "")) for node in ast.walk(tree)}
        if not names & {"xrange", "maxint"}:
            return tree
    except SyntaxError:
        if not PRINT_STATEMENT.search(text):
            raise
        tree = None
    print("This looks like Python 2, and is run by Python 3.", file=sys.stderr)
    tree = tree or ast.parse(PRINT_STATEMENT.sub(r"\1(\2)", text), name)
    Python2Division().visit(tree)
    return tree


def load(name: str) -> Any:
    scope: dict[str, Any] = {"__name__": "solution", "__file__": name}
    exec(PRELUDE, scope)
    sys.path.append("helpers")
    with open(name, encoding="utf-8") as source:
        text = textwrap.dedent(source.read())
    tree = parse(text, name)
    if re.search(r"(?m)^[^#\n]*(?<!class )\bSorted(List|Dict|Set)\(", text):
        if importlib.util.find_spec("sortedcontainers"):
            exec("from sortedcontainers import *", scope)
        elif "class Sorted" not in text:
            raise ImportError("it uses sortedcontainers, which is not installed")
    exec(compile(tree, name, "exec"), scope)
    return scope


def finder(scope: Any, function: str) -> "Callable[[], Any]":
    """Returns what gives the function for each case, on a new object if it is a method."""
    for owner in [scope.get("Solution"), *scope.values()]:
        if isinstance(owner, type) and hasattr(owner, function):
            return lambda: getattr(owner(), function)
    if function not in scope:
        raise NameError(f"{function} is neither a method nor a function at the top level")
    if "self" in inspect.signature(scope[function]).parameters:
        methods = {key: value for key, value in scope.items() if inspect.isfunction(value)}
        return lambda: getattr(type("Solution", (), methods)(), function)
    return lambda: scope[function]


def arguments(solve: Any, dungeon: Any) -> Any:
    parameters = inspect.signature(solve).parameters.values()
    required = [it.name for it in parameters if it.default is it.empty]
    size = [len(dungeon), len(dungeon[0])]
    if len(required) != 3:
        return [dungeon]
    return [*size, dungeon] if SIZE_NAME.fullmatch(required[0]) else [dungeon, *size]


def run(name: str) -> None:
    # A solution that reads its own input must not take the cases.
    cases = iter(sys.stdin.readlines())
    find = finder(load(name), sys.argv[2])
    print(MARK + "ready", flush=True)
    for size in cases:
        rows = int(size.split()[0])
        dungeon = [[int(cell) for cell in next(cases).split()] for _ in range(rows)]
        solve = find()
        answer = solve(*arguments(solve, dungeon))
        kind = "the string " if isinstance(answer, str) else ""
        print(f"{MARK}{kind}{answer}", flush=True)


def report(failure: threading.ExceptHookArgs) -> None:
    trace = failure.exc_traceback
    while trace and trace.tb_frame.f_code.co_filename != sys.argv[1]:
        trace = trace.tb_next
    traceback.print_exception(failure.exc_type, failure.exc_value, trace)
    sys.stdout.flush()
    sys.stderr.flush()
    _exit(1)


sys.setrecursionlimit(100_000)
threading.stack_size(250 << 20)
threading.excepthook = report
thread = threading.Thread(target=run, args=[sys.argv[1]])
thread.start()
thread.join()
