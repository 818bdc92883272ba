"""Deep, narrow and hopeless games, for the benchmark of the reference solver."""

from itertools import count

from seqgen import Sum, game

LENGTH = 10**6

game("chain-down")(lambda n: [n - 1] if n else [])
game("chain-up")(lambda n: [n + 1] if n < LENGTH else [])
game("chain-with-cycle")(lambda n: [n + 1] if n < LENGTH else [0, n + 1] if n == LENGTH else [])
game("ring")(lambda n: [(n + 1) % LENGTH])
game("up-for-ever")(lambda n: [n + 1])
game("squaring")(lambda n: [n * n + 2])
game("endless-options")(lambda n: count(n))
game("wide")(lambda n: range(n + 1, n + 300))
game("splitting")(lambda n: [Sum(part, n - part) for part in range(1, n // 2 + 1)])
game("slow-moves")(lambda n: [n + 1 + sum(range(10**6)) % 2])
