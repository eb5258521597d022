"""From a saved edit to the verdict on three samples, in each language, beside a plain compile and run."""

import itertools
import shutil
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path

from contestants import Contestants
from peers import COMPETE, OJ, Peers
from timing import Contestant, Race, RunError
from workloads import PROGRAMS, Workload

PLAIN = "plain compile and run"
LONGEST_PRECOMPILE_SECONDS = 300


@dataclass(frozen=True)
class Language:
    file: str
    source: str
    """Adds two numbers."""
    compile: str
    run: str
    comment: str = "//"


LANGUAGES = {
    "cpp": Language(
        "main.cpp",
        "#include <bits/stdc++.h>\nusing namespace std;\n"
        "int main() { vector<long long> v(2); cin >> v[0] >> v[1]; cout << v[0] + v[1] << endl; }",
        "g++ -std=gnu++20 -O2 -o program main.cpp",
        "./program",
    ),
    "c": Language(
        "main.c",
        '#include <stdio.h>\nint main(void) { int a, b; scanf("%d%d", &a, &b); printf("%d\\n", a + b); }',
        "gcc -O2 -o program main.c",
        "./program",
    ),
    "rust": Language(
        "main.rs",
        "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();\n"
        'println!("{}", text.split_whitespace().map(|n| n.parse::<i64>().unwrap()).sum::<i64>()); }',
        "rustc -O -o program main.rs",
        "./program",
    ),
    "java": Language(
        "Main.java",
        "public class Main { public static void main(String[] args) {\n"
        "var in = new java.util.Scanner(System.in); System.out.println(in.nextLong() + in.nextLong()); } }",
        "javac Main.java",
        "java Main",
    ),
    "kotlin": Language(
        "main.kt",
        'fun main() = println(readln().split(" ").sumOf { it.toLong() })',
        "kotlinc -include-runtime -d program.jar main.kt",
        "java -jar program.jar",
    ),
    "go": Language(
        "main.go",
        'package main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }',
        "go build -o program main.go",
        "./program",
    ),
    "python": Language("main.py", "print(sum(map(int, input().split())))", "true", "python3 main.py", "#"),
    "javascript": Language(
        "main.js",
        'const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number); console.log(a + b);',
        "true",
        "node main.js",
    ),
}


def race(root: Path, language: Language, ours: Contestants, peers: Peers) -> Race:
    for tool in (language.compile.split()[0], language.run.split()[0]):
        if not tool.startswith("./") and not shutil.which(tool):
            raise RunError(f"{tool} is not installed")
    own, plain = root / "problems/work", root / "plain"
    workload = Workload(root, plain / "program", 3)
    for folder in (own, plain, workload.cases):
        folder.mkdir(parents=True)
    for case in range(workload.count):
        (workload.cases / f"{case}.in").write_text(f"{case} 1\n")
        (workload.cases / f"{case}.out").write_text(f"{case + 1}\n")
    edits, folders = itertools.count(), [own, plain]

    def edit() -> None:
        for folder in folders:
            (folder / language.file).write_text(f"{language.source}\n{language.comment} {next(edits)}\n")

    cache = root / "cache"
    judge = replace(ours.judge(root, "run"), env={"XDG_CACHE_HOME": str(cache)}, before=edit)
    first = ours.timer.run(judge)
    print(f"    the first run took {first.seconds:.2f} s", file=sys.stderr)
    if language is LANGUAGES["cpp"]:
        _wait_for_header(cache)

    def compiled(then: Contestant) -> Contestant:
        command = ["bash", "-c", f'{language.compile} && exec "$@"', "bash", *then.command]
        return replace(then, command=command, folder=plain, before=edit)

    (plain / "run").write_text(f"#!/bin/sh\nexec {language.run}\n")
    (plain / "run").chmod(0o755)
    loop = ["bash", str(PROGRAMS / "loop.sh"), str(plain / "run"), str(workload.cases)]
    contestants = [judge, compiled(Contestant(PLAIN, loop, plain, prints=["passed 3 of 3"]))]
    workload = replace(workload, solution=plain / "run")
    contestants += map(compiled, peers.contestants(workload, (OJ,)))
    for compete in peers.contestants(workload, (COMPETE,) if language is LANGUAGES["rust"] else ()):
        # It compiles by itself.
        folders.append(compete.folder / "src")
        contestants.append(replace(compete, before=edit))
    return ours.timer.race(contestants)


def _wait_for_header(cache: Path) -> None:
    deadline = time.monotonic() + LONGEST_PRECOMPILE_SECONDS
    while not any(cache.glob("judge/headers/*/inputs.json")):
        if time.monotonic() > deadline:
            raise RunError("the judge made no precompiled header")
        time.sleep(0.2)
