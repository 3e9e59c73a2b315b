"""Find the shortest route between towns."""
import heapq, math
from collections import defaultdict, deque, namedtuple
from dataclasses import dataclass, field

Town = namedtuple("Town", "name lat lon")
TOWNS = {t.name: t for t in map(Town._make, [("Bern", 46.95, 7.45), ("Basel", 47.56, 7.59), ("Zug", 47.17, 8.52), ("Chur", 46.85, 9.53), ("Sion", 46.23, 7.36)])}

@dataclass(order=True)
class Step:
    cost: float
    path: tuple = field(compare=False)

def distance(a, b):
    p, q, turn = map(math.radians, (a.lat, b.lat, b.lon - a.lon))
    return 6371 * math.acos(math.sin(p) * math.sin(q) + math.cos(p) * math.cos(q) * math.cos(turn))

roads = defaultdict(dict)
for a, b in map(str.split, ["Bern Basel", "Basel Zug", "Bern Zug", "Zug Chur", "Bern Sion", "Sion Chur"]):
    roads[a][b] = roads[b][a] = round(distance(TOWNS[a], TOWNS[b]), 1)
frontier, best, recent = [Step(0, ("Basel",))], {}, deque(maxlen=2)
while frontier:
    step = heapq.heappop(frontier)
    if best.setdefault(here := step.path[-1], step) is step:
        recent.append(TOWNS[here])
        for town, km in roads[here].items():
            heapq.heappush(frontier, Step(round(step.cost + km, 1), (*step.path, town)))
print(*best.values(), recent, recent[0]._asdict(), sep="\n")
