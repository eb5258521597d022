"""Keeps Python from a user's `__pycache__`, which it trusts if a module has kept its size and its second.

Also adds `problems/_lib` to the search for modules, keeps other solutions from hiding standard modules, and
makes the end of a checker or another helper plain to the judge.
"""

import os
import sys

# Importing `importlib` would add a tenth to Python's start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
else:
    from _frozen_importlib_external import PathFinder, SourceFileLoader

if "JUDGE_LIBRARY" in os.environ:
    sys.path.append(os.environ["JUDGE_LIBRARY"])

STANDARD = os.path.dirname(sys.modules["encodings"].__path__[0]) + os.sep
read = SourceFileLoader.get_data


def get_data(self: SourceFileLoader, path: str) -> bytes:
    is_installed = path.startswith(STANDARD) or f"-packages{os.sep}" in path
    if path.endswith(".pyc") and not is_installed:
        raise FileNotFoundError(path)
    return read(self, path)


SourceFileLoader.get_data = get_data  # type: ignore[method-assign, assignment]

if "JUDGE_SOURCE_FOLDER" in os.environ:
    with open(os.path.join(os.path.dirname(__file__), "hidden.txt")) as listing:
        HIDDEN = listing.read().split()
    PATH_WITHOUT_SOURCE = list(sys.path)

    class StandardFirst:
        """Finds `queue` where Python has it, although a `queue.py` lies beside the source."""

        @staticmethod
        def find_spec(name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
            return PathFinder.find_spec(name, PATH_WITHOUT_SOURCE) if name in HIDDEN else None

    sys.meta_path.insert(sys.meta_path.index(PathFinder), StandardFirst)
    sys.path.insert(0, os.environ["JUDGE_SOURCE_FOLDER"])

if os.environ.pop("JUDGE_HELPER", None):
    import atexit
    import threading

    usual_hook = threading.excepthook

    def end_with_thread(ending: "threading.ExceptHookArgs") -> None:
        """`sys.exit(1)` in a thread is a verdict, which Python would drop."""
        if not isinstance(ending.exc_value, SystemExit) or not ending.exc_value.code:
            usual_hook(ending)
            return
        code = ending.exc_value.code
        if not isinstance(code, int):
            print(code, file=sys.stderr)
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(code if isinstance(code, int) else 1)

    @atexit.register
    def tell_all_caught() -> None:
        if "traceback" in sys.modules and not hasattr(sys, "last_value"):
            print("\njudge: no exception was left uncaught", file=sys.stderr)

    threading.excepthook = end_with_thread
