"""Has the Windows build judge real Windows programs under Wine. scripts/platforms starts this."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any

import runtimes

HERE = Path(__file__).resolve().parent
JUDGE, BUILD = (Path(word).resolve() for word in sys.argv[1:3])
ACTOR = BUILD / "actor.exe"
PATIENCE = 300

# A conda-forge environment for win-64 that holds python, nodejs and openjdk.
RUNTIMES = os.environ.get("WINDOWS_RUNTIMES")

# Most tests take ready programs as their sources, and so need no compiler.
SETTINGS = """time_limit = "20s"
[languages.ready]
extensions = ["ready"]
run = ["{source}"]
"""

COMPILER = "x86_64-w64-mingw32-gcc"

# Needs about 100 MiB of stack, where MinGW-w64 would give 2 MiB.
DEEP = """#include <stdio.h>
int descend(int depth) { volatile char frame[1024] = {0}; return depth ? descend(depth - 1) + frame[0] : 5; }
int main(void) { printf("%d\\n", descend(100000)); }
"""


def prepare() -> None:
    BUILD.mkdir(parents=True, exist_ok=True)
    compiler = [COMPILER, "-O1", "-Wall", "-Wextra", "-Werror", "-o"]
    library = JUDGE.with_name("bcryptprimitives.dll")
    subprocess.run([*compiler, str(ACTOR), str(HERE / "actor.c")], check=True)
    subprocess.run([*compiler, str(library), "-shared", str(HERE / "prng.c"), "-ladvapi32"], check=True)
    os.environ.update(
        WINEPREFIX=str(BUILD / "prefix"),
        WINEDEBUG="-all",
        # No debugger after a crash, and no offer to download .NET or a browser.
        WINEDLLOVERRIDES="winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d",
        LC_ALL="C.UTF-8",
    )
    for name in ["GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY"]:
        os.environ.pop(name, None)
    # Node refuses the Windows 7 that Wine 8 poses as.
    subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, timeout=PATIENCE)


class UnderWine(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(tempfile.mkdtemp(prefix="judge wine "))
        self.addCleanup(shutil.rmtree, self.root)
        self.pulse = self.root / "pulse"
        self.write("judge.toml", SETTINGS)
        self.write("cases/sum/1.in", "2 3\n")
        self.write("cases/sum/1.out", "5\n")
        self.write("problems/sum/problem.toml", "")

    def write(self, name: str, text: str) -> None:
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def cast(self, *roles: str) -> None:
        (self.root / "problems/sum/solutions").mkdir(exist_ok=True)
        for role in roles:
            shutil.copy(ACTOR, self.root / f"problems/sum/solutions/{role}.ready")

    def start(self, *words: str) -> "subprocess.Popen[str]":
        folders = [self.root, *([RUNTIMES, f"{RUNTIMES}/Library/lib/jvm/bin"] if RUNTIMES else [])]
        path = ";".join(f"Z:{folder}" for folder in folders).replace("/", "\\")
        judge = subprocess.Popen(
            ["wine", f"Z:{JUDGE}", *words],
            cwd=self.root,
            env={**os.environ, "PULSE": f"Z:{self.pulse}", "WINEPATH": path},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.addCleanup(judge.__exit__, None, None, None)
        self.addCleanup(judge.kill)
        return judge

    def expect(self, code: int, outcomes: dict[str, str], *flags: str) -> dict[str, Any]:
        """Each outcome is a verdict, and after it perhaps words of the message."""
        self.cast(*outcomes)
        return self.check(code, outcomes, *flags)

    def check(self, code: int, outcomes: dict[str, str], *flags: str) -> dict[str, Any]:
        judge = self.start("--json", "-", *flags)
        report, text = judge.communicate(timeout=PATIENCE)
        self.assertEqual(judge.returncode, code, text)
        cases = {
            Path(entry["source"]).stem: entry if "build_verdict" in entry else entry["cases"][0]
            for entry in json.loads(report)["solutions"]
        }
        for role, outcome in outcomes.items():
            verdict, _, words = outcome.partition(" ")
            with self.subTest(role):
                self.assertEqual(cases[role]["verdict"], verdict, text)
                self.assertIn(words, cases[role]["message"] or "")
        return cases

    def start_pulsing(self) -> "subprocess.Popen[str]":
        self.cast("patient-parent")
        judge = self.start("--json", "report.json")
        deadline = time.monotonic() + PATIENCE
        while not self.pulse.exists():
            self.assertIsNone(judge.poll())
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
        return judge

    def assert_pulse_has_stopped(self) -> None:
        time.sleep(1)
        before = self.pulse.stat().st_size
        time.sleep(1)
        self.assertEqual(self.pulse.stat().st_size, before, "a process outlived its run")

    def judge_with_compiler(self, *flags: str) -> tuple[int, str]:
        shutil.copy(ACTOR, self.root / "gcc.exe")
        request, reply = self.root / "request", self.root / "reply"
        judge, deadline = self.start(*flags), time.monotonic() + PATIENCE
        while judge.poll() is None:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
            if request.exists():
                words = request.read_text().replace("Z:", "").replace("\\", "/").splitlines()
                request.unlink()
                done = subprocess.run([COMPILER, *words], cwd=self.root, stdout=subprocess.DEVNULL)
                self.write("reply.new", str(done.returncode))
                (self.root / "reply.new").rename(reply)
        return judge.returncode, "".join(judge.communicate())

    def test_the_stack_limit_is_linked_in(self) -> None:
        self.write("problems/sum/main.c", DEEP)
        code, text = self.judge_with_compiler()
        self.assertEqual(code, 0, text)
        self.write("problems/sum/problem.toml", 'stack_limit = "8MiB"\n')
        # Wine 8 gives a stack overflow the exit code 0, so there it is the missing answer that fails.
        code, text = self.judge_with_compiler()
        self.assertEqual(code, 1, text)

    def test_checked_builds_catch_overflow(self) -> None:
        self.write("problems/sum/main.c", "int main(int count) { volatile int n = 2147483647; n += count; }")
        self.assertIn("STATUS_ILLEGAL_INSTRUCTION", self.judge_with_compiler("--checked")[1])

    def expect_of_sources(self, code: int, sources: dict[str, tuple[str, str]]) -> None:
        if not RUNTIMES:
            self.skipTest("WINDOWS_RUNTIMES is not set")
        for name, (_, text) in sources.items():
            self.write(f"problems/sum/solutions/{name}", text)
        self.check(code, {Path(name).stem: outcome for name, (outcome, _) in sources.items()})

    def test_python(self) -> None:
        self.expect_of_sources(1, runtimes.PYTHON)

    def test_node(self) -> None:
        self.expect_of_sources(1, runtimes.NODE)

    def test_java(self) -> None:
        self.expect_of_sources(1, runtimes.JAVA)

    def test_functions(self) -> None:
        self.write("problems/sum/problem.toml", 'function = "solution"\n')
        self.write("cases/sum/1.in", '["한", "글"]\r\n')
        self.write("cases/sum/1.out", '"한글"\r\n')
        self.expect_of_sources(0, runtimes.FUNCTIONS)

    def test_java_on_a_path_outside_the_code_page_is_no_fault_of_the_source(self) -> None:
        self.root = Path(shutil.copytree(self.root, self.root / "한글"))
        self.expect_of_sources(2, {"Sum.java": ("JE ASCII", runtimes.MAIN % 5)})

    def test_right_answers_pass(self) -> None:
        self.expect(0, {"right": "AC", "한글 이름": "AC", "noisy": "AC", "empty-write": "AC"})

    def test_failures_are_named(self) -> None:
        outcomes = {
            "wrong": "WA expected 5",
            "exit-256": "RE exit code 256",
            "null": "RE STATUS_ACCESS_VIOLATION",
            "divide": "RE division",
        }
        self.expect(1, outcomes)

    def test_time_is_limited(self) -> None:
        # Wine 8 reports no CPU time, so there the wall clock stops the loop too.
        self.expect(1, {"loop": "TLE", "sleep": "TLE idle"}, "--time-limit", "300ms")

    def test_output_is_limited(self) -> None:
        self.expect(1, {"flood": "OLE printed more", "big-file": "OLE wrote a file"})

    def test_a_large_input_file_is_not_the_programs_output(self) -> None:
        self.write("problems/sum/problem.toml", 'input_file = "sum.in"\n')
        self.write("cases/sum/1.in", "2 3" + " " * (65 << 20) + "\n")
        self.expect(0, {"named": "AC"})

    def test_memory_counts_what_all_processes_touch(self) -> None:
        outcomes = {"hungry": "MLE", "hungry-pair": "MLE", "untouched": "AC"}
        cases = self.expect(1, outcomes, "--memory-limit", "80MiB")
        self.assertGreater(cases["hungry"]["memory_kib"], 80 * 1024)

    def test_interactive_problems(self) -> None:
        shutil.copy(ACTOR, self.root / "problems/sum/interactor.ready")
        self.write("problems/sum/problem.toml", 'expected_files = false\ntime_limit = "3s"\n')
        self.expect(1, {"right": "AC", "wrong": "WA not the sum", "waiting": "TLE deadlock"})

    def test_a_child_ends_with_the_run(self) -> None:
        self.expect(0, {"parent": "AC"})
        self.assert_pulse_has_stopped()

    def test_ctrl_c_ends_the_run_and_still_reports(self) -> None:
        judge = self.start_pulsing()
        judge.send_signal(signal.SIGINT)
        self.assertEqual(judge.wait(timeout=30), 130)
        self.assertFalse(json.loads((self.root / "report.json").read_text())["passed"])
        self.assert_pulse_has_stopped()

    def test_programs_end_with_a_killed_judge(self) -> None:
        self.start_pulsing().kill()
        self.assert_pulse_has_stopped()

    def test_exec_passes_on_streams_and_exit_code(self) -> None:
        self.cast("right")
        for stdin, stdout, code in [("20 22\n", "42\n", 0), ("", "", 98)]:
            judge = self.start("exec", r"problems\sum\solutions\right.ready")
            self.assertEqual((judge.communicate(stdin, PATIENCE)[0], judge.returncode), (stdout, code))

    def test_a_file_that_is_no_program_is_the_judges_error(self) -> None:
        self.write("problems/sum/main.ready", "print(5)\n")
        judge = self.start()
        self.assertIn("did not start", "".join(judge.communicate(timeout=PATIENCE)))
        self.assertEqual(judge.returncode, 2)


if __name__ == "__main__":
    prepare()
    unittest.main(argv=[sys.argv[0], *sys.argv[3:]], verbosity=2)
