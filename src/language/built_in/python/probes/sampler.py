"""Loaded as `sitecustomize`, to record where a solution is. It never runs beside a timed solution."""

import os
import sys
from types import TracebackType

DEEP = 50_000
ROOM_FOR_A_TRACEBACK = 16 << 20


def stop_deep_recursion(limit: int) -> None:
    """Python takes seconds to leave a million calls once the memory is full, so they are told just before."""
    import resource
    import signal

    unit = 1 if sys.platform == "darwin" else 1024

    def look(*_: object) -> None:
        last = sys._getframe(1)
        # The timer can interrupt this function too, and its frame is no part of the solution.
        if last.f_code is look.__code__:
            return
        if resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit < limit * 7 // 8:
            return
        try:
            sys._getframe(DEEP)
        except ValueError:
            return
        report = "Traceback (most recent call last):\n"
        # A call that has only just begun is still at its `def`.
        innermost = 2 if last.f_lineno == last.f_code.co_firstlineno else 1
        for frame in map(sys._getframe, range(100, innermost - 1, -1)):
            report += f'  File "{frame.f_code.co_filename}", line {frame.f_lineno}\n'
        os.write(2, os.fsencode(report + "MemoryError\n"))
        os._exit(1)

    signal.signal(signal.SIGPROF, look)
    signal.setitimer(signal.ITIMER_PROF, 0.004, 0.004)


def limit_memory(limit: int) -> None:
    import resource

    relaxed = (limit + ROOM_FOR_A_TRACEBACK, limit + ROOM_FOR_A_TRACEBACK)
    resource.setrlimit(resource.RLIMIT_DATA, (limit, relaxed[1]))
    print_traceback = sys.excepthook

    def tell(kind: "type[BaseException]", error: BaseException, trace: "TracebackType | None") -> None:
        # Since 3.13, CPython imports modules to print a traceback.
        resource.setrlimit(resource.RLIMIT_DATA, relaxed)
        # CPython 3.11 raises SystemError where a call gets no frame.
        if kind is SystemError:
            error = MemoryError().with_traceback(trace)
        print_traceback(kind, error, trace)

    sys.excepthook = tell


def start(mode: str) -> None:
    import faulthandler
    import signal

    if mode == "memory":
        # The allocation that passes the limit then fails, with a traceback.
        limit = int(os.environ["JUDGE_MEMORY"])
        limit_memory(limit)
        stop_deep_recursion(limit)
    elif sys.implementation.name == "cpython":
        # A handler written in Python would run only at the next call or loop, which is often another line.
        file = os.open("judge-samples", os.O_WRONLY | os.O_CREAT, 0o600)
        if mode == "idle":
            faulthandler.register(signal.SIGALRM, file, all_threads=False)
            signal.setitimer(signal.ITIMER_REAL, 1)
        else:
            faulthandler.register(signal.SIGPROF, file, all_threads=False)
            signal.setitimer(signal.ITIMER_PROF, 0.01, 0.01)


# This file hides the one that the judged run had.
hidden = os.path.join(os.path.dirname(__file__), "..", "site", "sitecustomize.py")
if os.path.exists(hidden):
    with open(hidden, "rb") as script:
        exec(script.read(), {"__name__": __name__})  # noqa: S102 (it is the judge's own)

if sys.platform != "win32" and "JUDGE_SAMPLE" in os.environ:
    start(os.environ.pop("JUDGE_SAMPLE"))
