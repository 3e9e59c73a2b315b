"""Order versions, and resolve what depends on what."""
import bisect, copy, functools, pprint, re

@functools.total_ordering
class Version:
    def __init__(self, text):
        self.text = text

    @functools.cached_property
    def key(self):
        numbers, tag = re.fullmatch(r"v?(\d+(?:\.\d+)*)(?:-(\w+))?", self.text).groups()
        return tuple(map(int, numbers.split("."))), tag is None, tag

    def __eq__(self, other): return self.key == other.key
    def __lt__(self, other): return self.key < other.key
    def __repr__(self): return f"<{self.text}>"

releases = []
for text in "1.10.0 v1.2.0 2.0.0-rc1 1.9.3 2.0.0 2.0.0-beta".split():
    bisect.insort(releases, Version(text))
print(releases, releases[bisect.bisect_left(releases, Version("2")) - 1], releases[0] >= copy.copy(releases[0]))
NEEDS = {"app": ["web", "db"], "web": ["http", "log"], "db": ["log"], "http": [], "log": []}

@functools.cache
def order(name):
    return tuple(dict.fromkeys(functools.reduce(lambda done, need: done + order(need), NEEDS[name], ()) + (name,)))

pprint.pprint({name: order(name) for name in NEEDS}, width=40, compact=True)
