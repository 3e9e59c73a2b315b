"""Count words, build an inverted index and answer queries with set algebra."""

syllables = "ka lo mi ne su ta ri vo pe du an el is or um ba".split()
vocabulary = [a + b + c for a in syllables for b in syllables for c in syllables]

documents = {}
state = 1
for number in range(5000):
    words = []
    for _ in range(80):
        state = state * 48271 % 2147483647
        words.append(vocabulary[state % 4096 * (state // 4096 % 4096) // 4096])
    documents[number] = words

counts, index, pairs = {}, {}, {}
for number, words in documents.items():
    for word in words:
        counts[word] = counts.get(word, 0) + 1
        index.setdefault(word, set()).add(number)
    for pair in zip(words[:30], words[1:]):
        if pair in pairs:
            pairs[pair] += 1
        else:
            pairs[pair] = 1

common = sorted(counts, key=lambda word: (-counts[word], word))[:120]
both = only = 0
for first in common:
    for second in common:
        both += len(index[first] & index[second])
        only += len(index[first] - index[second])
print(common[:3], len(counts), len(pairs), both, only)
