"""Runs a script on a thread, since Python's main one has a small stack."""

from __future__ import annotations

import os
import signal
import sys
import threading
from types import ModuleType

# Python refuses 256 MiB or more here, which scripts often ask for.
threading.stack_size(255 << 20)
vars(threading)["stack_size"] = lambda size=0: 255 << 20
# Only the main thread may set a handler, and no signal comes in a check.
vars(signal)["signal"] = lambda number, handler: signal.SIG_DFL
del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
raised: list[BaseException] = []


def run(path: str) -> None:
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__file__=path, __builtins__=sys.modules["builtins"])
    try:
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec", dont_inherit=True)
        exec(code, vars(main))
    except BaseException as error:
        raised.append(error)


thread = threading.Thread(target=run, args=sys.argv[:1])
thread.start()
thread.join()
if raised:
    raise raised[0]
