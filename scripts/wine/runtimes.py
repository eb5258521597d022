"""Sources for the Windows builds of Python, Node and Java. Each file has its outcome and its text."""

PYTHON = {
    "합.py": ("AC", "print(sum(map(int, input().split())))"),
    "deep.py": (
        "AC",
        "import sys\nsys.setrecursionlimit(10**6)\nf = lambda n: f(n - 1) if n else 5\nprint(f(200000))",
    ),
    "divide.py": ("RE ZeroDivisionError", "1 / 0"),
    "broken.py": ("CE SyntaxError", "def f(:"),
}

ADD = "const add = (text) => console.log(text.split(' ').reduce((sum, n) => sum + +n, 0));"

NODE = {
    "descriptor.js": ("AC", ADD + "add(require('fs').readFileSync(0, 'utf8'))"),
    "device.js": ("AC", ADD + "add(require('fs').readFileSync('/dev/stdin').toString())"),
    "module.mjs": ("AC", ADD + "import { readFileSync } from 'fs'; add(readFileSync('/dev/stdin', 'utf8'))"),
    "lines.js": ("AC", ADD + "require('readline').createInterface(process.stdin).on('line', add)"),
    "deep.js": ("AC", "const f = (n) => (n ? f(n - 1) + 0 : 5); console.log(f(50000))"),
    "endless.js": ("RE the stack is 8 MiB", "const f = () => f() + 1; f()"),
    "broken.js": ("CE SyntaxError", "function ("),
}

MAIN = """public class Main {
    static int down(int n) { return n == 0 ? 5 : down(n - 1); }
    public static void main(String[] args) { System.out.println(%s); }
}"""

JAVA = {
    "Deep.java": ("AC", MAIN % "down(1000000)"),
    "Hungry.java": ("MLE", MAIN % "new long[1 << 30].length"),
    "Broken.java": ("CE", MAIN % "("),
}

FUNCTIONS = {
    "python.py": ("AC", "def solution(parts): return ''.join(parts)"),
    "node.js": ("AC", "const solution = (parts) => parts.join('')"),
    "Java.java": ("AC", 'class Solution { String solution(String[] a) { return String.join("", a); } }'),
}
