"""Runs contestants in turns, and keeps a time only when the verdict was the right one."""

import os
import re
import signal
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path


class RunError(Exception):
    """A contestant timed out or gave the wrong verdict, so its time means nothing."""


@dataclass(frozen=True)
class Run:
    started: float
    """Seconds since the epoch."""
    seconds: float
    peak_mib: float
    output: str


@dataclass(frozen=True)
class Contestant:
    name: str
    command: Sequence[str | Path]
    folder: Path
    exit_code: int = 0
    prints: Sequence[str] = ()
    """Patterns that must all be found in its stdout and stderr."""
    env: Mapping[str, str] = field(default_factory=dict)
    is_peer: bool = False
    """A peer's failure is noted, while anybody else's fails the workload."""
    memory_of_children: bool = True
    figure: Callable[[Run], float] = lambda run: run.seconds
    before: Callable[[], None] = lambda: None
    """Called before each run, and not timed."""


@dataclass(frozen=True)
class Result:
    median: float
    lowest: float
    highest: float
    peak_mib: float


@dataclass(frozen=True)
class Race:
    results: dict[str, Result]
    notes: list[str]


@dataclass(frozen=True)
class Timer:
    stopwatch: Path
    rounds: int
    timeout: float

    def run(self, contestant: Contestant) -> Run:
        contestant.before()
        with tempfile.TemporaryDirectory() as scratch:
            figures, log = Path(scratch, "figures"), Path(scratch, "log")
            exit_code = self._execute(contestant, figures, log)
            output = log.read_text(encoding="utf-8", errors="replace")
            ending = " ".join(output[-300:].split())
            if exit_code != contestant.exit_code:
                raise RunError(f"{contestant.name} exited {exit_code}, not {contestant.exit_code}: {ending}")
            for pattern in contestant.prints:
                if not re.search(pattern, output):
                    raise RunError(f"{contestant.name} did not print /{pattern}/: {ending}")
            started, seconds, peak_kib = map(float, figures.read_text().split())
            return Run(started, seconds, peak_kib / 1024, output)

    def race(self, contestants: Sequence[Contestant]) -> Race:
        """Each round runs everybody once and starts with the next one, so that drift hits all alike."""
        os.sync()  # Writing the fresh workload to disk would slow whoever goes first.
        samples: dict[str, list[tuple[float, float]]] = {each.name: [] for each in contestants}
        notes = []
        for round_number in range(self.rounds):
            first = round_number % len(contestants)
            for contestant in [*contestants[first:], *contestants[:first]]:
                if contestant.name not in samples:
                    continue
                try:
                    run = self.run(contestant)
                except RunError as error:
                    if not contestant.is_peer:
                        raise
                    notes.append(str(error))
                    del samples[contestant.name]
                else:
                    samples[contestant.name].append((contestant.figure(run), run.peak_mib))
        return Race({name: summarise(taken) for name, taken in samples.items()}, notes)

    def _execute(self, contestant: Contestant, figures: Path, log: Path) -> int:
        scope = "largest" if contestant.memory_of_children else "first"
        with log.open("wb") as sink:
            process = subprocess.Popen(
                [self.stopwatch, figures, scope, *contestant.command],
                cwd=contestant.folder,
                env={**os.environ, "NO_COLOR": "1", **contestant.env},
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
                start_new_session=True,
            )
        try:
            return process.wait(self.timeout)
        except subprocess.TimeoutExpired:
            raise RunError(f"{contestant.name} was stopped after {self.timeout:g} s") from None
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()


def summarise(samples: Sequence[tuple[float, float]]) -> Result:
    figures, peaks = zip(*samples, strict=True)
    return Result(statistics.median(figures), min(figures), max(figures), max(peaks))
