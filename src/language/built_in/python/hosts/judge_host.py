"""Compiles a script once, and runs it in a copy of this process for each request of the judge.

In a search, a copy that a run has left unchanged serves the next request too.
The arguments are the script, and the standard modules to import beforehand.
"""

from __future__ import annotations

import _thread
import atexit
import gc
import io
import os
import resource
import sys

# Importing `typing` or `types` would slow the start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import SourceFileLoader
    from types import CodeType
else:
    from _frozen_importlib_external import SourceFileLoader

REQUESTS, REPLIES = 3, 4
IS_CPYTHON = sys.implementation.name == "cpython"
FILE_TYPES = (io.FileIO, io.BufferedReader, io.BufferedWriter, io.TextIOWrapper)
# A copy pays for each page that it touches, and asking a type for `__del__` touches several.
SILENT_TYPES = {dict, list, tuple, set, type, map, type(lambda: None), io.BytesIO, io.StringIO}
# These keep settings that a copy cannot take back.
STATEFUL_MODULES = {"atexit", "decimal", "gc", "resource", "threading"}
# A copy's last run is charged with all its CPU time, so it serves only for this many microseconds.
LONGEST_SERVICE = 40_000

SCRIPT, *MODULES = sys.argv[1:]
# It has to outlive its place in `sys.modules`.
HOST = sys.modules["__main__"]


def prepare() -> CodeType:
    sys.path[0] = os.path.dirname(os.path.realpath(SCRIPT))
    for module in MODULES:
        __import__(module)
    with open(SCRIPT, "rb") as file:
        return compile(file.read(), SCRIPT, "exec", dont_inherit=True)


def new_main() -> dict[str, object]:
    main = type(sys)("__main__")
    vars(main).update(__file__=SCRIPT, __cached__=None, __builtins__=sys.modules["builtins"])
    vars(main).update(__annotations__={}, __loader__=SourceFileLoader("__main__", SCRIPT))
    sys.modules["__main__"] = main
    return vars(main)


def next_request() -> bool:
    """Sets the arguments of the next run, and returns whether it is part of a search."""
    request = os.read(REQUESTS, 4096)
    if not request:
        os._exit(0)
    sys.argv = [SCRIPT, *map(os.fsdecode, request[1:].split(b"\0")[:-1])]
    return request.startswith(b"S")


def micros(usage: resource.struct_rusage) -> int:
    return int((usage.ru_utime + usage.ru_stime) * 1e6)


def reply(code: int, cpu: int, usage: resource.struct_rusage) -> None:
    os.write(REPLIES, b"%d %d %d 0\n" % (code, cpu, usage.ru_maxrss))


def serve() -> bool:
    """Returns only in a copy, with whether its run is part of a search."""
    os.write(REPLIES, b"%d\n" % os.getpid())
    while True:
        is_search = next_request()
        # The module `random` seeds itself again in the copy.
        child = os.fork()
        if child == 0:
            return is_search
        _, status, usage = os.wait4(child, 0)
        reply(os.WEXITSTATUS(status) if os.WIFEXITED(status) else 255, micros(usage), usage)


def run(program: CodeType, names: dict[str, object]) -> int:
    try:
        exec(program, names)  # noqa: S102 (running the solution is the job)
    except SystemExit as ending:
        if not isinstance(ending.code, (int, type(None))):
            raise
        return ending.code or 0
    finally:
        flush()
    return 0


def flush() -> None:
    for stream in (sys.stderr, sys.stdout):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def has_last_words() -> bool:
    """Whether an object of the run may print when it is destroyed, as a file that was not flushed does."""
    objects = gc.get_objects()
    kinds = {kind for kind in set(map(type, objects)) - SILENT_TYPES if hasattr(kind, "__del__")}
    for item in objects if kinds else []:
        if type(item) not in kinds:
            continue
        if type(item) not in FILE_TYPES or (not item.closed and item.writable()):
            return True
    return False


def end(code: int) -> None:
    """Taking the interpreter apart costs more than most runs, so that is done only where it could show."""
    if IS_CPYTHON and _thread._count() == 0:
        atexit._run_exitfuncs()
        flush()
        if not has_last_words():
            if sys.__stdout__ and not sys.__stdout__.closed:
                sys.__stdout__.flush()
            os._exit(code)
    if IS_CPYTHON:
        gc.unfreeze()
    sys.exit(code)


def run_again_and_again(program: CodeType, names: dict[str, object]) -> int:
    """Replies in the host's place, until a run fails or changes a module. Returns that run's exit code."""
    streams = [os.dup(number) for number in range(3)]
    depth = sys.getrecursionlimit()
    modules = [vars(sys.modules[name]) for name in ("sys", "builtins", *MODULES)]
    encoding, errors = sys.stdin.encoding, sys.stdin.errors
    spent = 0
    while True:
        before = [members.copy() for members in modules]
        code = run(program, names)
        if code or spent > LONGEST_SERVICE or modules != before or sys.stdout.closed or has_last_words():
            return code
        # A file of the run closes its descriptor when it is destroyed, so that must happen first.
        names.clear()
        sys.stdin.close()
        gc.collect()
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        usage = resource.getrusage(resource.RUSAGE_SELF)
        reply(0, micros(usage) - spent, usage)
        spent = micros(usage)

        # No verdict may rest on a copy that has run before.
        if not next_request():
            os._exit(1)
        stdin = open(0, encoding=encoding, errors=errors, newline="\n", closefd=False)  # noqa: SIM115
        vars(sys).update(stdin=stdin, __stdin__=stdin)
        sys.setrecursionlimit(depth)
        if "random" in MODULES:
            sys.modules["random"].seed()
        names = new_main()


def main() -> None:
    program = prepare()
    # What is frozen is never collected, so the program's own names must come after it.
    if IS_CPYTHON:
        gc.freeze()
    names = new_main()
    may_share = IS_CPYTHON and STATEFUL_MODULES.isdisjoint(MODULES)
    if serve() and may_share:
        end(run_again_and_again(program, names))
    os.close(REQUESTS)
    os.close(REPLIES)
    end(run(program, names))


main()
