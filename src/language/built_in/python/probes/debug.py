"""Runs a solution under pdb, which keeps the terminal while the solution reads the case."""

import os
import pdb
import runpy
import sys
import traceback


def main() -> None:
    entry, source = sys.argv[1:]
    debugger = pdb.Pdb(stdin=os.fdopen(os.dup(0)), stdout=sys.stdout, skip=["runpy"])
    os.dup2(os.open(os.environ["JUDGE_INPUT"], os.O_RDONLY), 0)
    sys.stdin = open(0, encoding="utf-8")  # noqa: SIM115 (it stays open to the end)
    sys.argv, sys.path[0] = [source], os.path.dirname(source)
    try:
        if entry == source:
            with open(source, "rb") as file:
                code = compile(file.read(), source, "exec")
            debugger.run(code, {"__name__": "__main__", "__file__": source})
        else:
            debugger.mainpyfile = debugger.canonic(source)
            debugger._wait_for_mainpyfile = True
            debugger.runcall(runpy.run_path, entry, run_name="__main__")
    except Exception as error:  # noqa: BLE001 (any crash is to be looked at)
        traceback.print_exc()
        debugger.reset()
        debugger.interaction(None, error.__traceback__)


if __name__ == "__main__":
    main()
