n: int(2, 100_000)  target: int(2, 2e9)
ints(n, 1, 1e9)
