"""Compress text with Huffman codes and with LZW, and expand it again."""

import heapq
from collections import Counter

WORDS = "the quick brown fox jumps over a lazy dog while seven wizards mix quiet potions".split()
text = " ".join(WORDS[(n * n + n // 7) % len(WORDS)] for n in range(130000))


def huffman_tree(text):
    heap = [(count, n, char) for n, (char, count) in enumerate(sorted(Counter(text).items()))]
    heapq.heapify(heap)
    while len(heap) > 1:
        a, b = heapq.heappop(heap), heapq.heappop(heap)
        heapq.heappush(heap, (a[0] + b[0], min(a[1], b[1]), [a[2], b[2]]))
    return heap[0][2]


def codes(tree, prefix=""):
    if isinstance(tree, str):
        return {tree: prefix}
    return {**codes(tree[0], prefix + "0"), **codes(tree[1], prefix + "1")}


def decode(bits, tree):
    out, node = [], tree
    for bit in bits:
        node = node[bit == "1"]
        if isinstance(node, str):
            out.append(node)
            node = tree
    return "".join(out)


def lzw(text):
    table = {chr(n): n for n in range(256)}
    current, out = "", []
    for char in text:
        if current + char in table:
            current += char
        else:
            out.append(table[current])
            table[current + char] = len(table)
            current = char
    return out + [table[current]]


tree = huffman_tree(text)
table = codes(tree)
bits = "".join(table[char] for char in text)
print(len(text), len(bits) // 8, decode(bits, tree) == text, len(lzw(text)))
