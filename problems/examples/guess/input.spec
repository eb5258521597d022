n: int(1, 1e9)  secret: int(1, n)
