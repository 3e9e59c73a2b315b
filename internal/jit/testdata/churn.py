# Moves sole references about through every kind of store, while Go's stack grows and shrinks.
class Node:
    def __init__(self, left, right):
        self.left, self.right = left, right

    def __add__(self, other):
        return Node(self.right, other.left)


def tree(depth):
    return Node(tree(depth - 1), tree(depth - 1)) if depth else Node((depth, [1.5]), str(depth) * 3)


def leaves(node):
    if isinstance(node, Node):
        yield from leaves(node.left)
        yield from leaves(node.right)
    else:
        yield node


def through_go(depth):
    return sum(map(through_go, [depth - 1])) + 1 if depth else 0


def weigh(node, *words, **named):
    held = [node.left, words]
    return len(held[1][0] * 2) + named["tag"]


def swapper(held):
    def swap(new):
        nonlocal held
        old, held = held, new
        return old

    return swap


ring, table, swap, total = [tree(2) for _ in range(16)], {"node": tree(2)}, swapper(tree(2)), 0
for turn in range(1500):
    a, b = turn % 16, turn * 7 % 16
    ring[a], ring[b] = ring[b], swap(ring[a] + tree(2))
    ring[a].left, table["node"] = table["node"], tree(1)
    ring.append(ring.pop())
    try:
        total += len([leaf for leaf in leaves(ring[b])]) // (turn % 5)
    except ZeroDivisionError as error:
        total += len(error.args)
    word = str(turn)
    total += sum(weigh(ring[a] + node, word[:k] + "x", tag=k) for k, node in enumerate(ring[:3]))
    total += any(left is right for left, right in zip(ring, reversed(ring))) + len({(turn * 2**60 + k) % 2**64 for k in range(9)})
    table[word[-1:] + "k"] = {"pair": (word, [turn]), "seen": set(word[:k] for k in (1, 2))}
    if turn % 100 == 0:
        total += through_go(turn // 10)
print(total, [len(list(leaves(node))) for node in ring], sorted(table["7k"]["seen"]))
