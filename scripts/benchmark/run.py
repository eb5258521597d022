#!/usr/bin/env python3
"""Times the judge against a floor program, a shell loop and two other judges, and prints Markdown.

Needs Linux, Python 3.10, cargo, a C compiler that links statically, and 1 GB of temporary space.
Exits 1 if a workload could not be measured; a missed target is only reported.
"""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import tables
from contestants import Contestants
from peers import COMPETE, OJ, Peers
from rows import ROWS, Bench
from timing import RunError, Timer
from workloads import REPOSITORY, compile_c


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--judge", type=Path, metavar="PATH", help="the binary to time (default: build with --release)")
    add("--first-release", type=Path, metavar="PATH", help="a binary of 1fb0c5a, for the stress-* rows")
    add("--ac-library", type=Path, metavar="DIR", help="a copy of ac-library, for the edit-cpp-atcoder row")
    add("--only", nargs="+", choices=ROWS, default=list(ROWS), metavar="NAME", help=", ".join(ROWS))
    add("--rounds", type=positive, default=5, metavar="N", help="runs of each contestant (default: 5)")
    add("--jobs", type=positive, default=2, metavar="N", help="cases at once, and cores (default: 2)")
    add("--timeout", type=positive, default=180, metavar="SECONDS", help="for one run (default: 180)")
    add(
        "--peers",
        type=Path,
        default=REPOSITORY / "target/peers",
        metavar="DIR",
        help="(default: target/peers)",
    )
    add(
        "--install-peers", action="store_true", help="install oj and cargo-compete there, which takes minutes"
    )
    return parser.parse_args()


def build_judge() -> Path:
    target = REPOSITORY / "target"
    subprocess.run(["cargo", "build", "--release", "--target-dir", target], cwd=REPOSITORY, check=True)
    return target / "release/judge"


def measure(
    names: list[str], ours: Contestants, peers: Peers, ac_library: Path | None
) -> tuple[dict[str, tables.Outcome], list[str]]:
    """Returns the outcomes by title, and why the other rows have none."""
    outcomes, failures = {}, []
    for name in names:
        title, row = ROWS[name]
        print(f"{name}: {title}", file=sys.stderr)
        with tempfile.TemporaryDirectory(prefix="judge-benchmark-") as root:
            try:
                outcomes[title] = row(Bench(Path(root), ours, peers, ac_library))
            except RunError as error:
                failures.append(f"**Not measured:** {title}: {error}")
                continue
        # A full run takes many minutes, and may be stopped.
        for target in outcomes[title].targets:
            print(f"    {target.measure}: {target.measured} ({target.status})", file=sys.stderr)
    return outcomes, failures


def main() -> int:
    arguments = parse_arguments()
    if sys.platform != "linux":
        sys.exit("error: the benchmark needs Linux")
    # Unwind as on Ctrl-C, which ends the running contestant and removes the workload.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    peers = Peers(arguments.peers.resolve(), arguments.jobs)
    if arguments.install_peers:
        peers.install()
    judge = arguments.judge or build_judge()
    # Every workload keeps its builds in its own folder.
    os.environ.pop("CARGO_TARGET_DIR", None)
    # cargo-compete has no flag for its jobs, but takes one for each core that it may use.
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: arguments.jobs])

    with tempfile.TemporaryDirectory(prefix="judge-benchmark-") as folder:
        tools = Path(folder)
        timer = Timer(compile_c("stopwatch", tools), arguments.rounds, arguments.timeout)
        # A copy, so that a build during the run cannot change what is timed.
        judge_copy = Path(shutil.copy(judge, tools / "judge"))
        first_release = arguments.first_release and arguments.first_release.resolve()
        ours = Contestants(judge_copy, compile_c("floor", tools), arguments.jobs, timer, first_release)
        outcomes, failures = measure(arguments.only, ours, peers, arguments.ac_library)

    notes = [
        f"Hardware: {tables.hardware()}.",
        f"Rounds, interleaved: {arguments.rounds}. Jobs: {arguments.jobs}; the shell loop has one.",
        "Peak memory is that of a contestant's largest process, in its worst round.",
        *(peers.describe(name) for name in (OJ, COMPETE)),
        *(f"{title}: {note}" for title, outcome in outcomes.items() for note in outcome.race.notes),
        *failures,
    ]
    bullets = "\n".join(f"- {note}" for note in notes)
    print(tables.targets_table(outcomes), tables.times_table(outcomes), bullets, sep="\n\n")
    return 1 if failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError) as failure:
        sys.exit(f"error: {failure}")
    except KeyboardInterrupt:
        sys.exit(130)
