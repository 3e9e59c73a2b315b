"""Update a persistent search tree, which copies a path of nodes for each key."""


class Node:
    def __init__(self, key, left=None, right=None):
        self.key = key
        self.left = left
        self.right = right


def insert(node, key):
    if node is None:
        return Node(key)
    if key < node.key:
        return Node(node.key, insert(node.left, key), node.right)
    return Node(node.key, node.left, insert(node.right, key))


def height(node):
    return 0 if node is None else 1 + max(height(node.left), height(node.right))


def main():
    root, key, versions = None, 1, []
    for step in range(100000):
        key = key * 16807 % 2147483647
        root = insert(root, key)
        if step % 20000 == 0:
            versions.append(root)
    print([height(version) for version in versions], height(root))


main()
