"""A class's download from Canvas: 300 students on five problems in Python, and the row that each must get."""

import csv
import random
from collections.abc import Callable
from pathlib import Path

from timing import RunError

STUDENTS = 300
CASES = 20

# Each problem has the expression that solves it, and the same as a function.
PROBLEMS: dict[str, tuple[str, Callable[[list[int]], int]]] = {
    "total": ("sum(values)", sum),
    "largest": ("max(values)", max),
    "smallest": ("min(values)", min),
    "spread": ("max(values) - min(values)", lambda values: max(values) - min(values)),
    "middle": ("sorted(values)[n // 2]", lambda values: sorted(values)[len(values) // 2]),
}

# What students hand in: the verdict, the score, how many in 100 do so, and the program's last line.
KINDS = [
    ("AC", "100", 80, "print(answer)"),
    ("WA", "75", 10, "print(answer + (n > 15))"),
    ("WA", "0", 3, "print('The answer is', answer)"),
    ("RE", "95", 4, "print(answer + 0 * values[1])"),
    ("SKIP", "0", 3, None),
]

Marks = dict[tuple[str, str], tuple[str, str]]
"""The verdict and the score, by problem and student."""


def write(root: Path) -> Marks:
    chance = random.Random(1)
    (root / "class").mkdir(parents=True)
    (root / "problems").mkdir()
    marks = {}
    for problem, (expression, solve) in PROBLEMS.items():
        start = f"n = int(input())\nvalues = list(map(int, input().split()))\nanswer = {expression}\n"
        (root / f"problems/{problem}.py").write_text(f"{start}print(answer)\n")
        _write_cases(root / "cases" / problem, solve, chance)
        for number in range(STUDENTS):
            student = f"student{number}_{1000 + number}"
            [(verdict, score, _, last_line)] = chance.choices(KINDS, [kind[2] for kind in KINDS])
            marks[problem, student] = (verdict, score)
            if last_line is not None:
                # The comment makes each source differ, as those of real students do.
                upload = root / f"class/{student}_{len(marks)}_{problem}.py"
                upload.write_text(f"# {student}\n{start}{last_line}\n")
    return marks


def _write_cases(folder: Path, solve: Callable[[list[int]], int], chance: random.Random) -> None:
    folder.mkdir(parents=True)
    for count in range(1, CASES + 1):
        values = [chance.randint(-1000, 1000) for _ in range(count)]
        (folder / f"{count}.in").write_text(f"{count}\n{' '.join(map(str, values))}\n")
        (folder / f"{count}.out").write_text(f"{solve(values)}\n")


def check(gradebook: Path, wanted: Marks) -> None:
    with gradebook.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    found = {(row["problem"], row["submission"]): (row["verdict"], row["score"]) for row in rows}
    if found != wanted or len(rows) != len(wanted):
        wrong = [key for key, mark in wanted.items() if found.get(key) != mark]
        raise RunError(f"of {len(rows)} rows, {len(wrong)} are wrong or missing: {wrong[:3]}")
