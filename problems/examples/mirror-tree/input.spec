let n = int(0, 1000)
binary_tree(n, -100, 100)
