"""Compiles a script once, and forks a copy for each run.

server.rs has the protocol.
"""

from __future__ import annotations

import atexit
import gc
import io
import os
import select
import sys
from types import CodeType, ModuleType

# Importing these does nothing that a script could miss. `random` takes a new
# seed in each copy by itself.
PRELOADED = {
    "array", "bisect", "cmath", "collections", "copy", "dataclasses",
    "datetime", "decimal", "enum", "fractions", "functools", "heapq",
    "itertools", "math", "operator", "pprint", "queue", "random", "re",
    "statistics", "string", "threading", "time", "typing",
}
THREAD_THREW = 253


def load(path: str) -> tuple[CodeType, ModuleType]:
    """Sets up all that `python script.py` would."""
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    sys.argv = [path]
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__file__=path, __builtins__=sys.modules["builtins"])
    # A name may be a mere variable, so importing it must run no user's file.
    folders = sys.path[:1] + os.environ.get("PYTHONPATH", "").split(":")
    listings = map(os.listdir, filter(os.path.isdir, folders))
    beside = {os.path.splitext(it)[0] for names in listings for it in names}
    if PRELOADED.isdisjoint(beside):
        for name in PRELOADED.intersection(code.co_names):
            __import__(name)
    return code, main


def run(code: CodeType, main: ModuleType) -> int:
    """Runs the script, and ends as Python does, as far as can be seen.

    The real ending frees every object, which takes longer than the run.
    """
    status = 0
    thrown: list[object] = []
    if "threading" in sys.modules:
        vars(sys.modules["threading"])["excepthook"] = thrown.append
    try:
        exec(code, vars(main))
    except SystemExit as stop:
        if stop.code is not None:
            status = stop.code & 255 if isinstance(stop.code, int) else 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    if not getattr(sys.stdout, "closed", False):
        sys.stdout.flush()
    # A file that the script left open is flushed when it is freed, which in
    # PyPy may be much later.
    for value in list(vars(main).values()):
        if isinstance(value, io.IOBase) and not value.closed:
            value.flush()
    sys.stdout = sys.__stdout__
    vars(main).clear()
    gc.collect()
    if sys.stdout and not sys.stdout.closed:
        sys.stdout.flush()
    return status or (THREAD_THREW if thrown else 0)


def serve(path: str) -> None:
    control = os.dup(2)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    code, main = load(path)
    # Otherwise each copy's collector would touch, and so copy, every page.
    # PyPy's never does, and has no such function.
    if hasattr(gc, "freeze"):
        gc.freeze()
    # A copy inherits the limit on CPU time, which is set before any request.
    select.select([control], [], [])
    # It ends when a reply can no longer be written.
    while True:
        # The copy is made ahead, and waits for the request itself.
        child = os.fork()
        if child == 0:
            try:
                os._exit(run(code, main) if os.read(control, 1) else 0)
            except RecursionError:
                # Our own frames may be to blame. A new status gets a cold run.
                os._exit(254)
            finally:
                os._exit(1)
        _, status, usage = os.wait4(child, 0)
        micros = 1e6 * (usage.ru_utime + usage.ru_stime)
        ending = status >> 8 if os.WIFEXITED(status) else 256 + status % 128
        os.write(control, b"\n%d %d %d\n" % (ending, micros, usage.ru_maxrss))


serve(sys.argv[1])
