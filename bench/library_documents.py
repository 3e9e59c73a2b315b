"""Wrap, compare and parse documents with pure-Python library modules."""

import difflib
import random
import textwrap
from collections import Counter
from html.parser import HTMLParser
from urllib.parse import parse_qs, urlencode, urlparse


class Links(HTMLParser):
    def __init__(self):
        super().__init__()
        self.queries = Counter()

    def handle_starttag(self, tag, attrs):
        if tag == "a":
            self.queries.update(parse_qs(urlparse(dict(attrs)["href"]).query)["q"])


rng = random.Random(11)
words = "the a of river stone walked quietly under bright well-known harbour and into morning we saw".split()
paragraphs = [" ".join(rng.choice(words) for _ in range(70)) for _ in range(1800)]
old = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 60)]
new = [line.replace("stone", "pebble") if rng.random() < 0.1 else line for line in old]
print(len(old), len(list(difflib.unified_diff(old, new))))
print(len(difflib.get_close_matches(old[0], old[:500], n=50, cutoff=0.5)))

links = Links()
for number, line in enumerate(new):
    query = urlencode({"q": line.split()[0], "line": number})
    links.feed(f'<p class="line"><a href="/search?{query}">{line}</a> &amp; more</p>\n')
print(links.queries.most_common(2))
