"""The rows of the benchmark: a workload, who runs it, and the targets that the judge must meet on it."""

import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import classroom
import edits
import runtimes
import screen
import workloads
from contestants import FLOOR, JUDGE, Contestants
from peers import COMPETE, OJ, Peers
from tables import Outcome, Target, at_least, at_most, under
from timing import Contestant, Race, Run, RunError
from workloads import Workload

RUNS = r"(\d[\d,]*) runs"
INPUTS = r"no failure in (\d[\d,]*) (?:different )?inputs"
FIRST_RELEASE = "first release"


@dataclass(frozen=True)
class Bench:
    root: Path
    """An empty folder for the row's workload."""
    ours: Contestants
    peers: Peers
    ac_library: Path | None

    def race(self, workload: Workload, *peers: str, same_bytes: Workload | None = None) -> Race:
        """The floor and the shell compare bytes, so they take `same_bytes` where the spacing differs."""
        plain = same_bytes or workload
        entrants = [self.ours.judge_on_command(workload), self.ours.floor(plain), self.ours.shell(plain)]
        return self.ours.timer.race(entrants + self.peers.contestants(workload, peers))


def tiny(count: int, peers: tuple[str, ...], bench: Bench) -> Outcome:
    race = bench.race(workloads.tiny_cases(bench.root, count), *peers)
    lead = _ratio(race, COMPETE, JUDGE) if COMPETE in race.results else None
    return Outcome(
        race, [_near_floor(race, 1.05), at_least("Speed over cargo-compete's", lead, 3, "x"), _small(race)]
    )


def three_cases(bench: Bench) -> Outcome:
    race = bench.race(workloads.tiny_cases(bench.root, 3), OJ, COMPETE)
    return Outcome(
        race, [at_most("Time beyond the floor's", _extra_ms(race, JUDGE, FLOOR), 15, "ms"), _small(race)]
    )


def first_case(bench: Bench) -> Outcome:
    note = workloads.repository_with_probe(bench.root)

    def delay(run: Run) -> float:
        started = float(note.read_text())
        if started < run.started:
            raise RunError("the judge passed without running the probe")
        return started - run.started

    judge = replace(bench.ours.judge(bench.root, "run"), figure=delay, memory_of_children=False)
    bench.ours.timer.run(judge)  # Builds everything.
    race = bench.ours.timer.race([judge])
    return Outcome(
        race, [under("Time to the first case", race.results[JUDGE].median * 1000, 100, "ms"), _small(race)]
    )


def large_lines(bench: Bench) -> Outcome:
    race = bench.race(workloads.right_output(bench.root, 100), OJ, COMPETE)
    return Outcome(race, [_near_floor(race, 1.2), _small(race, 16)])


def large_tokens(bench: Bench) -> Outcome:
    same_bytes = workloads.right_output(bench.root / "same", 100)
    race = bench.race(workloads.other_spacing(bench.root / "spaced", 100), OJ, COMPETE, same_bytes=same_bytes)
    return Outcome(race, [_near_floor(race, 1.6), _small(race, 16)])


def wrong_token(bench: Bench) -> Outcome:
    # Without oj, which needs gigabytes and minutes to show this output.
    return _quick_failure(bench.race(workloads.one_wrong_token(bench.root, 100), COMPETE))


def wrong_lines(bench: Bench) -> Outcome:
    return _quick_failure(bench.race(workloads.wrong_lines(bench.root, 200_000), OJ, COMPETE))


def huge_output(bench: Bench) -> Outcome:
    # Without the peers, which hold all output in memory several times over.
    race = bench.race(workloads.right_output(bench.root, 1000))
    return Outcome(race, [_small(race)])


def many_cases(bench: Bench) -> Outcome:
    workload = workloads.tiny_cases(bench.root, 100_000)
    race = bench.ours.timer.race([bench.ours.judge_on_command(workload), bench.ours.floor(workload)])
    return Outcome(race, [_small(race, 128)])


def stress(bench: Bench) -> Outcome:
    def seconds_for_as_many_runs(run: Run) -> float:
        runs = int(re.findall(RUNS, run.output)[-1].replace(",", ""))
        if runs == 0:
            raise RunError("judge stress ran nothing")
        return run.seconds / runs * workload.count

    workload = workloads.tiny_cases(bench.root, 10_000)
    arguments = ["stress", "work", "--duration", "3s", "--seed", "1", "--no-save"]
    search = bench.ours.judge(bench.root, *arguments, name="judge stress")
    search = replace(search, prints=[RUNS], figure=seconds_for_as_many_runs)
    bench.ours.timer.run(search)  # Builds the reference.
    race = bench.ours.timer.race([bench.ours.judge_on_source(workload), search])
    share = 100 * _ratio(race, JUDGE, search.name)
    return Outcome(race, [at_least("Runs a second, against `judge run`", share, 70, "%")])


def tiny_in(name: str, lead: float, bench: Bench) -> Outcome:
    workload = runtimes.tiny_cases(bench.root, name, 300)
    peers = bench.peers.contestants(runtimes.with_plain_command(workload, name), (OJ,))
    race = bench.ours.timer.race([bench.ours.judge_on_source(workload), *peers])
    measured = _ratio(race, OJ, JUDGE) if OJ in race.results else None
    return Outcome(race, [at_least("Speed over oj's", measured, lead, "x")])


def stress_in(name: str, bench: Bench) -> Outcome:
    def seconds_for_1000_inputs(run: Run) -> float:
        return run.seconds / int(re.findall(INPUTS, run.output)[-1].replace(",", "")) * 1000

    programs = {JUDGE: bench.ours.judge_program, FIRST_RELEASE: bench.ours.first_release}
    arguments = ["stress", "work", "--duration", "10s", "--seed", "1", "--no-save", f"-j{bench.ours.jobs}"]
    searches = []
    for entrant, program in programs.items():
        if program is None:
            continue
        # Each has a workspace of its own, so that neither removes the other's builds.
        root = runtimes.tiny_cases(bench.root / entrant, name, 1).root
        search = Contestant(entrant, [program, *arguments], root, prints=[INPUTS])
        searches.append(replace(search, figure=seconds_for_1000_inputs))
        bench.ours.timer.run(search)  # Builds everything.
    race = bench.ours.timer.race(searches)
    measured = _ratio(race, FIRST_RELEASE, JUDGE) if FIRST_RELEASE in race.results else None
    target = runtimes.RUNTIMES[name].stress_target
    return Outcome(race, [at_least("Inputs a second, against the first release", measured, target, "x")])


def cached(bench: Bench) -> Outcome:
    workload = workloads.tiny_cases(bench.root, 10_000)
    reuse = bench.ours.judge_on_source(workload, "--cached")
    plain = bench.ours.judge_on_source(workload)
    race = bench.ours.timer.race([plain, bench.ours.rehearse(reuse, workload, cached=True)])
    return Outcome(
        race, [under("Time against an uncached run", 100 * _ratio(race, reuse.name, JUDGE), 10, "%")]
    )


def sandbox(bench: Bench) -> Outcome:
    workload = workloads.tiny_cases(bench.root, 1_000)
    confined = bench.ours.judge_on_source(workload, "--sandbox")
    race = bench.ours.timer.race([bench.ours.judge_on_source(workload), confined])
    # Cases overlap, so the wall time shows only one job's share of their cost.
    cost = _extra_ms(race, confined.name, JUDGE) * bench.ours.jobs / workload.count
    return Outcome(race, [at_most("Time added to a case", cost, 1, "ms")])


def whole_class(bench: Bench) -> Outcome:
    def seconds_if_right(run: Run) -> float:
        classroom.check(bench.root / "marks.csv", marks)
        return run.seconds

    def forget_builds() -> None:
        if (bench.root / "target").exists():
            shutil.rmtree(bench.root / "target")

    marks = classroom.write(bench.root)
    judge = bench.ours.judge(bench.root, "run", "--solution", "class", "--csv", "marks.csv")
    race = bench.ours.timer.race([replace(judge, exit_code=1, figure=seconds_if_right, before=forget_builds)])
    return Outcome(race, [under("Time for 1,500 right rows", race.results[JUDGE].median, 60, "s")])


def edit_to_verdict(name: str, bench: Bench) -> Outcome:
    race = edits.race(bench.root, edits.LANGUAGES[name], bench.ours, bench.peers)
    return _against_plain_way(race, 0.4 if name == "cpp" else 1.1)


def edit_kind_of_cpp(name: str, bench: Bench) -> Outcome:
    if name == "atcoder":
        edits.add_ac_library(bench.root, bench.ac_library)
    return _against_plain_way(edits.race(bench.root, edits.KINDS_OF_CPP[name], bench.ours, None), 0.4)


def save_in_watch(name: str, bench: Bench) -> Outcome:
    return _against_plain_way(screen.race(bench.root, edits.LANGUAGES[name], bench.ours), 0.35)


ROWS: dict[str, tuple[str, Callable[[Bench], Outcome]]] = {
    "tiny-1k": ("1,000 tiny cases", partial(tiny, 1_000, (OJ, COMPETE))),
    # Without oj, which needs a minute a round.
    "tiny-10k": ("10,000 tiny cases", partial(tiny, 10_000, (COMPETE,))),
    "tiny-python": ("300 tiny cases in Python", partial(tiny_in, "python", 8)),
    "tiny-java": ("300 tiny cases in Java", partial(tiny_in, "java", 4)),
    "three": ("3 cases with `--command`", three_cases),
    "startup": ("This repository, nothing to rebuild, until the first case", first_case),
    "lines": ("100 MB of right output, `lines`", large_lines),
    "tokens": ("100 MB with other spacing, `tokens`", large_tokens),
    "wrong-token": ("100 MB, one wrong token near the end", wrong_token),
    "wrong-lines": ("200,000 wrong lines", wrong_lines),
    "output-1gb": ("1 GB of right output", huge_output),
    "cases-100k": ("100,000 tiny cases", many_cases),
    "stress": ("`judge stress`, for each 10,000 process runs", stress),
    **{
        f"stress-{name}": (f"`judge stress`, for each 1,000 inputs: {name}", partial(stress_in, name))
        for name in runtimes.RUNTIMES
    },
    "cached": ("10,000 unchanged cases with `--cached`", cached),
    "sandbox": ("1,000 tiny cases with `--sandbox`", sandbox),
    "class": ("300 students on five problems of 20 cases, in Python", whole_class),
    **{
        f"edit-{name}": (f"Edit to verdict, 3 samples: {name}", partial(edit_to_verdict, name))
        for name in edits.LANGUAGES
    },
    **{
        f"edit-cpp-{name}": (f"Edit to verdict, 3 samples: cpp, {name}", partial(edit_kind_of_cpp, name))
        for name in edits.KINDS_OF_CPP
    },
    **{
        f"watch-{name}": (f"Save to verdict in `watch`, 3 samples: {name}", partial(save_in_watch, name))
        for name in ("java", "kotlin")
    },
}


def _ratio(race: Race, name: str, other: str) -> float:
    return race.results[name].median / race.results[other].median


def _extra_ms(race: Race, name: str, other: str) -> float:
    return (race.results[name].median - race.results[other].median) * 1000


def _against_plain_way(race: Race, most: float) -> Outcome:
    return Outcome(race, [at_most("Time over the plain way's", _ratio(race, JUDGE, edits.PLAIN), most, "x")])


def _near_floor(race: Race, factor: float) -> Target:
    return at_most("Time over the floor's", _ratio(race, JUDGE, FLOOR), factor, "x")


def _small(race: Race, mib: float = 32) -> Target:
    return under("The judge's peak memory", race.results[JUDGE].peak_mib, mib, "MiB")


def _quick_failure(race: Race) -> Outcome:
    return Outcome(
        race, [under("Time, with the exact line", race.results[JUDGE].median, 1, "s"), _small(race)]
    )
