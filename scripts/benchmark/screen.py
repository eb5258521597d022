"""From a save to the verdict on the screen of `judge watch`, beside a plain compile and run."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

from contestants import JUDGE, Contestants
from edits import PLAIN, Editor, Language
from timing import Race, RunError, summarise

ROWS_AND_COLUMNS = struct.pack("4H", 24, 100, 0, 0)
VERDICT = rb"\[work ([A-Z]+)\]"
# Until then the judge checks the pass with more runs, which would slow the plain way down.
AT_REST = rb" 3/3 [^\x1b]*MiB(?!  checking)"


class Screen:
    """What the judge draws on a terminal."""

    def __init__(self, terminal: int, timeout: float) -> None:
        self.terminal = terminal
        self.timeout = timeout
        self.drawn = b""

    def seconds_to_pass(self) -> float:
        started = time.perf_counter()
        self.drawn = b""
        verdict = self._wait_for(VERDICT)[1].decode()
        seconds = time.perf_counter() - started
        if verdict != "AC":
            raise RunError(f"the screen shows {verdict}, not AC")
        self._wait_for(AT_REST)
        return seconds

    def _wait_for(self, pattern: bytes) -> re.Match[bytes]:
        while not (found := re.search(pattern, self.drawn)):
            if not select.select([self.terminal], [], [], self.timeout)[0]:
                raise RunError(f"the screen did not show {pattern!r} in {self.timeout:g} s")
            self.drawn += os.read(self.terminal, 65536)
        return found


def race(root: Path, language: Language, ours: Contestants) -> Race:
    editor = Editor(root, language)
    editor.save(editor.own)
    our_end, its_end = pty.openpty()
    fcntl.ioctl(its_end, termios.TIOCSWINSZ, ROWS_AND_COLUMNS)
    watch = subprocess.Popen(
        ours.judge(root, "watch").command,
        cwd=root,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": "1"},
        stdin=its_end,
        stdout=its_end,
        stderr=its_end,
        start_new_session=True,
    )
    screen = Screen(our_end, ours.timer.timeout)
    saves, plain_runs = [], []
    try:
        print(f"    the first verdict took {screen.seconds_to_pass():.2f} s", file=sys.stderr)
        for _ in range(ours.timer.rounds):
            editor.save(editor.own)
            saves.append((screen.seconds_to_pass(), _peak_mib(watch.pid)))
            run = ours.timer.run(editor.plain_way())
            plain_runs.append((run.seconds, run.peak_mib))
    finally:
        watch.terminate()
        watch.wait()
        os.close(our_end)
        os.close(its_end)
    results = {JUDGE: summarise(saves), PLAIN: summarise(plain_runs)}
    return Race(results, ["the judge's peak memory leaves out the compiler that it keeps started"])


def _peak_mib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
