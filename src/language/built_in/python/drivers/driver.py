"""Reads a case's arguments from stdin, and keeps the real stdout for the result alone."""

from __future__ import annotations

import builtins
import json
import os
import sys
from collections import deque
from types import CodeType, ModuleType

# Importing `typing` would slow every case.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn

FUNCTION = "{function}"
SOURCE = "{source}"

# What LeetCode imports for a solution, with and without the module's name. Later ones win.
IMPLICIT_MODULES = "string re copy random operator math heapq bisect itertools functools typing collections"
TYPING_NAMES = {"Any", "Dict", "List", "Optional", "Set", "Tuple", "Union"}
NODE_TYPES = ("ListNode", "TreeNode")
ADVICE = "use numbers, booleans, strings, and lists of them"
HAS_VARARGS = 0x04


def fault(message: str) -> NoReturn:
    sys.stdout.flush()
    sys.stderr.flush()
    os.write(2, f"\njudge driver: {message}\n".encode(errors="replace"))
    os._exit(86)


def refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"found {name}")


def read_arguments() -> list[object]:
    arguments = []
    for number, line in enumerate(filter(bytes.strip, sys.stdin.buffer), 1):
        place = f"argument {number} of {FUNCTION}"
        try:
            arguments.append(json.loads(line.rstrip().decode(), parse_constant=refuse_constant))
        except json.JSONDecodeError as error:
            found = error.doc[error.pos : error.pos + 24] or "the end of the line"
            fault(f"{place}: expected JSON at column {error.pos + 1}, found {found}")
        except (ValueError, RecursionError) as error:
            fault(f"{place}: expected JSON: {error}")
    return arguments


def names_in(code: CodeType) -> set[str]:
    nested = (names_in(inner) for inner in code.co_consts if isinstance(inner, CodeType))
    return set(code.co_names).union(*nested)


def implicit_imports(code: CodeType) -> dict[str, object]:
    wanted = names_in(code) - set(vars(builtins))
    if "Solution" in code.co_names:
        modules = IMPLICIT_MODULES.split()
    else:
        modules = ["typing"] if wanted & TYPING_NAMES else []
    imports: dict[str, object] = {}
    for module in map(__import__, modules):
        public = getattr(module, "__all__", None) or [name for name in dir(module) if name[0] != "_"]
        imports.update((name, getattr(module, name)) for name in wanted.intersection(public))
    # `bisect` and `random` are modules here, though they each export their own name.
    imports.update((name, sys.modules[name]) for name in [*modules, "sys"])
    return imports


def load() -> Callable[..., object]:
    with open(os.path.join(os.path.dirname(__file__), "solution.txt"), "rb") as file:
        code = compile(file.read(), SOURCE, "exec", dont_inherit=True)
    module = sys.modules["__solution__"] = ModuleType("__solution__")
    vars(module).update(implicit_imports(code), __file__=SOURCE)
    sys.argv[0] = SOURCE
    sys.path[0] = os.path.dirname(SOURCE)
    # LeetCode raises the limit. Elsewhere the default holds, as in a plain solution.
    sys.setrecursionlimit(550_000 if "Solution" in code.co_names else sys.getrecursionlimit() + 2)
    try:
        exec(code, vars(module))  # noqa: S102 (running the solution is the job)
    except NameError as error:
        refuse_nodes(str(error))
        raise
    owner = getattr(module, "Solution", None)
    is_method = isinstance(owner, type) and hasattr(owner, FUNCTION)
    function: Callable[..., object] | None = getattr(
        module.Solution() if is_method else module, FUNCTION, None
    )
    if not callable(function) or not (
        is_method or FUNCTION in code.co_names or hasattr(function, "__code__")
    ):
        fault(f"the file defines no function `{FUNCTION}`, free or in class Solution")
    return function


def refuse_nodes(description: str) -> None:
    for node in NODE_TYPES:
        if node in description:
            fault(f"cannot pass or return a {node}; {ADVICE}")


def check_count(function: Callable[..., object], given: int) -> None:
    inner = getattr(function, "__wrapped__", function)
    code = getattr(inner, "__code__", None)
    if code is None:
        return
    most = code.co_argcount - hasattr(function, "__self__")
    least = most - len(getattr(inner, "__defaults__", None) or ())
    if given < least or (given > most and not code.co_flags & HAS_VARARGS):
        count = most if least == most else f"{least} to {most}"
        noun = "argument" if count == 1 else "arguments"
        fault(f"{FUNCTION} takes {count} {noun}, but the input has {given} (one JSON value a line)")


def as_list(value: object) -> object:
    if isinstance(value, (deque, range)):
        return list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"it holds a value of type {type(value).__name__}")


def to_json(result: object) -> bytes:
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    try:
        text = json.dumps(result, ensure_ascii=False, separators=(",", ":"), default=as_list)
    except (TypeError, ValueError, RecursionError) as error:
        fault(f"cannot return the result of {FUNCTION}: {error}; {ADVICE}")
    return text.encode(errors="backslashreplace") + b"\n"


def solve(arguments: list[object]) -> object:
    function = load()
    try:
        annotations = getattr(function, "__annotations__", {})
    except NameError as error:
        # Since Python 3.14 they are evaluated only now, and an unknown name in them is no fault.
        refuse_nodes(str(error))
        annotations = {}
    refuse_nodes(str(annotations))
    check_count(function, len(arguments))
    result = function(*arguments)
    in_place = annotations.get("return", "") in (None, "None")
    if result is None and in_place and arguments and isinstance(arguments[0], list):
        return arguments[0]
    return result


def main() -> None:
    with os.fdopen(os.dup(1), "wb") as real_stdout:
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        arguments = read_arguments()
        try:
            result = solve(arguments)
        except Exception as error:  # noqa: BLE001 (reported without the frames of this file)
            trace = error.__traceback__
            while trace and trace.tb_frame.f_globals is globals():
                trace = trace.tb_next
            sys.excepthook(type(error), error.with_traceback(trace), trace)
            sys.exit(1)
        real_stdout.write(to_json(result))


if __name__ == "__main__":
    main()
