target: int(1, 100_000)
