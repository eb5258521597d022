"""From a saved edit to the verdict on three samples, in each language, beside a plain compile and run."""

import itertools
import shutil
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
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
    other_files: Mapping[str, str] = field(default_factory=dict)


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
CPP = LANGUAGES["cpp"]
ALL_HEADERS = "#include <bits/stdc++.h>\n"
AC_LIBRARY = "ac-library"
KINDS_OF_CPP = {
    "pragma": replace(CPP, source=f'#pragma GCC optimize("O3")\n{CPP.source}'),
    "header": replace(
        CPP,
        source=CPP.source.replace(ALL_HEADERS, '#include "template.h"\n'),
        other_files={"template.h": f"#pragma once\n{ALL_HEADERS}using ll = long long;\n"},
    ),
    "atcoder": replace(
        CPP,
        source=CPP.source.replace(ALL_HEADERS, f"{ALL_HEADERS}#include <atcoder/all>\n"),
        compile=f"{CPP.compile} -I ../{AC_LIBRARY}",
    ),
}


class Editor:
    """Lays out a problem for the judge and a folder for the plain way, and saves new versions."""

    def __init__(self, root: Path, language: Language) -> None:
        for tool in (language.compile.split()[0], language.run.split()[0]):
            if not tool.startswith("./") and not shutil.which(tool):
                raise RunError(f"{tool} is not installed")
        self.language = language
        self.own = root / "problems/work"
        self.plain = root / "plain"
        self.workload = Workload(root, self.plain / "run", 3)
        self.versions = itertools.count()
        for folder in (self.own, self.plain, self.workload.cases):
            folder.mkdir(parents=True)
        for case in range(self.workload.count):
            (self.workload.cases / f"{case}.in").write_text(f"{case} 1\n")
            (self.workload.cases / f"{case}.out").write_text(f"{case + 1}\n")
        for name, text in language.other_files.items():
            (self.own / name).write_text(text)
            (self.plain / name).write_text(text)
        self.workload.solution.write_text(f"#!/bin/sh\nexec {language.run}\n")
        self.workload.solution.chmod(0o755)

    def save(self, folder: Path) -> None:
        text = f"{self.language.source}\n{self.language.comment} {next(self.versions)}\n"
        (folder / self.language.file).write_text(text)

    def compiling_first(self, then: Contestant) -> Contestant:
        command = ["bash", "-c", f'{self.language.compile} && exec "$@"', "bash", *then.command]
        return replace(then, command=command, folder=self.plain, before=partial(self.save, self.plain))

    def plain_way(self) -> Contestant:
        loop = ["bash", str(PROGRAMS / "loop.sh"), str(self.workload.solution), str(self.workload.cases)]
        return self.compiling_first(Contestant(PLAIN, loop, self.plain, prints=["passed 3 of 3"]))


def race(root: Path, language: Language, ours: Contestants, peers: Peers | None) -> Race:
    editor = Editor(root, language)
    cache = root / "cache"
    judge = ours.judge(root, "run")
    judge = replace(judge, env={"XDG_CACHE_HOME": str(cache)}, before=partial(editor.save, editor.own))
    first = ours.timer.run(judge)
    print(f"    the first run took {first.seconds:.2f} s", file=sys.stderr)
    if language.file == CPP.file:
        _wait_for_header(cache)

    contestants = [judge, editor.plain_way()]
    if peers:
        contestants += map(editor.compiling_first, peers.contestants(editor.workload, (OJ,)))
    if peers and language is LANGUAGES["rust"]:
        # It compiles by itself.
        for compete in peers.contestants(editor.workload, (COMPETE,)):
            contestants.append(replace(compete, before=partial(editor.save, compete.folder / "src")))
    return ours.timer.race(contestants)


def add_ac_library(root: Path, library: Path | None) -> None:
    if library is None or not (library / "atcoder/all").is_file():
        raise RunError("--ac-library must name a folder that holds atcoder/all")
    shutil.copytree(library / "atcoder", root / AC_LIBRARY / "atcoder")
    (root / "judge.toml").write_text(f'include = ["{AC_LIBRARY}"]\n')


def _wait_for_header(cache: Path) -> None:
    deadline = time.monotonic() + LONGEST_PRECOMPILE_SECONDS
    while not any(cache.glob("judge/headers/*/inputs.json")):
        if time.monotonic() > deadline:
            raise RunError("the judge made no precompiled header")
        time.sleep(0.2)
