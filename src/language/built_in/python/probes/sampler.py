"""Loaded as `sitecustomize`, to record where a solution is. It never runs beside a timed solution."""

import os
import sys


def start(mode: str) -> None:
    import faulthandler
    import resource
    import signal

    if mode == "memory":
        # The allocation that passes the limit then fails, with a traceback.
        limit = int(os.environ["JUDGE_MEMORY"])
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
        # CPython 3.11 raises SystemError where a call gets no frame.
        tell = sys.excepthook
        sys.excepthook = lambda kind, error, trace: tell(
            kind, MemoryError().with_traceback(trace) if kind is SystemError else error, trace
        )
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
