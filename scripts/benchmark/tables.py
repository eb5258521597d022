"""Targets, and the Markdown that reports them."""

import operator
import os
import platform
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from timing import Race, Result


@dataclass(frozen=True)
class Target:
    measure: str
    goal: str
    measured: str
    status: str


@dataclass(frozen=True)
class Outcome:
    race: Race
    targets: Sequence[Target]


def _target(
    words: str,
    holds: Callable[[float, float], bool],
    measure: str,
    value: float | None,
    limit: float,
    unit: str,
) -> Target:
    goal = f"{words} {limit:g} {unit}"
    if value is None:
        return Target(measure, goal, "", "not measured")
    return Target(measure, goal, f"{value:.2f} {unit}", "met" if holds(value, limit) else "**missed**")


under = partial(_target, "under", operator.lt)
at_most = partial(_target, "at most", operator.le)
at_least = partial(_target, "at least", operator.ge)


def hardware() -> str:
    cpu = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.partition(":")[2].strip() for line in cpu if line.startswith("model name")), None)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    cores = f"{len(os.sched_getaffinity(0))} of {os.cpu_count()} cores"
    return f"{model or platform.machine()}, {cores}, {memory:.0f} GiB, Linux {platform.release()}"


def targets_table(outcomes: Mapping[str, Outcome]) -> str:
    rows = [
        ["" if index else title, target.measure, target.goal, target.measured, target.status]
        for title, outcome in outcomes.items()
        for index, target in enumerate(outcome.targets)
    ]
    return _table(["Workload", "Measure", "Target", "Measured", "Result"], rows)


def times_table(outcomes: Mapping[str, Outcome]) -> str:
    rows = [
        ["" if index else title, name, *_cells(result)]
        for title, outcome in outcomes.items()
        for index, (name, result) in enumerate(outcome.race.results.items())
    ]
    return _table(["Workload", "Contestant", "Median", "Range", "Peak memory"], rows)


def _cells(result: Result) -> list[str]:
    spread = f"{_duration(result.lowest)} to {_duration(result.highest)}"
    return [_duration(result.median), spread, f"{result.peak_mib:.1f} MiB"]


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [header, ["---"] * len(header), *rows])
