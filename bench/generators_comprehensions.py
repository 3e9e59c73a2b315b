"""Comprehensions of every kind, with zip, any and all."""


def multiply(a, b):
    columns = list(zip(*b))
    return [[sum(x * y for x, y in zip(row, column)) % 1009 for column in columns] for row in a]


def queens(size):
    boards = [()]
    for row in range(size):
        boards = [
            board + (column,)
            for board in boards
            for column in range(size)
            if column not in board and all(abs(column - c) != row - r for r, c in enumerate(board))
        ]
    return boards


matrix = [[(i * j + i + 1) % 101 for j in range(160)] for i in range(160)]
cube = multiply(multiply(matrix, matrix), matrix)
print(sum(row[i] for i, row in enumerate(cube)))
print(len(queens(10)))

roots = {n * n: n for n in range(1, 1500)}
triples = [(a, b, roots[a * a + b * b]) for a in range(1, 1000) for b in range(a, 1000) if a * a + b * b in roots]
print(len(triples), len({c for _, _, c in triples if any(c % p == 0 for p in (5, 13, 17))}))
