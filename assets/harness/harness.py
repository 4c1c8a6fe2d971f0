"""Runs a solution on each case of standard input, and marks its answers in the output."""

import sys
import threading
import traceback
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
"""


def run(name: str) -> None:
    scope: dict[str, Any] = {"__name__": "solution"}
    exec(PRELUDE, scope)
    with open(name, encoding="utf-8") as source:
        exec(compile(source.read(), name, "exec"), scope)
    if not hasattr(scope.get("Solution"), "calculateMinimumHP"):
        raise NameError("there is no class Solution with a method calculateMinimumHP")
    print(MARK + "ready", flush=True)
    for size in sys.stdin:
        rows = int(size.split()[0])
        dungeon = [[int(cell) for cell in next(sys.stdin).split()] for _ in range(rows)]
        print(f"{MARK}{scope['Solution']().calculateMinimumHP(dungeon)}", flush=True)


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
