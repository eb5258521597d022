n: int(1, 300_000)  top: int(1, 1e9)
ints(n, 1, top)
