"""Complete words from a trie, and correct them by single edits."""

LETTERS = "abcdefghijklmnopqrstuvwxyz"


class Trie:
    def __init__(self):
        self.children = {}
        self.ends = False

    def add(self, word):
        node = self
        for letter in word:
            if letter not in node.children:
                node.children[letter] = Trie()
            node = node.children[letter]
        node.ends = True

    def count(self):
        return self.ends + sum(child.count() for child in self.children.values())


def spell(number):
    word = ""
    while number:
        number, letter = divmod(number, 26)
        word += LETTERS[letter]
    return word


def edits(word):
    halves = [(word[:i], word[i:]) for i in range(len(word) + 1)]
    dropped = [left + right[1:] for left, right in halves if right]
    changed = [left + letter + right[1:] for left, right in halves if right for letter in LETTERS]
    added = [left + letter + right for left, right in halves for letter in LETTERS]
    return set(dropped + changed + added)


words = [spell(n * 7919 % 11881376 + 700) for n in range(70000)]
trie, known = Trie(), set(words)
for word in words:
    trie.add(word)
print(trie.count(), sum(len(edits(word[::-1]) & known) for word in words[:5000]))
