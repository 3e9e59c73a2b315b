"""Count words and pairs of words."""
import heapq, itertools, operator, string, textwrap
from collections import Counter

TEXT = """The river rose in the night. By morning the river had the lower field, and the road to the mill;
the miller, who had seen the river rise before, carried the flour upstairs and waited."""
words = TEXT.lower().translate(str.maketrans("", "", string.punctuation)).split()
counts = Counter(words)
print(heapq.nlargest(3, counts.items(), key=operator.itemgetter(1)), Counter(itertools.pairwise(words)).most_common(2))
for length, group in itertools.groupby(sorted(counts, key=lambda w: (len(w), w)), len):
    print(textwrap.fill(", ".join(group), 34, initial_indent=f"{length:2}: ", subsequent_indent="    "))
print(counts - Counter(the=7, river=9) & Counter(["the", "the", "mill", "river"]), textwrap.shorten(TEXT, 40))
