"""Search a maze that is held in sets and dicts keyed by coordinates."""

import heapq
from collections import defaultdict, deque


def build(size):
    cells = {(x, y) for x in range(size) for y in range(size) if (x * x + 3 * y * y + x * y) % 11 != 5}
    graph = defaultdict(dict)
    for x, y in cells:
        for neighbour in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if neighbour in cells:
                graph[x, y][neighbour] = 1 + (x * 7 + y * 3) % 9
    return graph


def reachable(graph, start):
    seen = {start}
    queue = deque([start])
    while queue:
        for neighbour in graph[queue.popleft()]:
            if neighbour not in seen:
                seen.add(neighbour)
                queue.append(neighbour)
    return seen


def distances(graph, start):
    best = {start: 0}
    frontier = [(0, start)]
    while frontier:
        distance, cell = heapq.heappop(frontier)
        if distance > best[cell]:
            continue
        for neighbour, cost in graph[cell].items():
            if neighbour not in best or distance + cost < best[neighbour]:
                best[neighbour] = distance + cost
                heapq.heappush(frontier, (distance + cost, neighbour))
    return best


maze = build(290)
for origin in [(0, 0), (110, 110), (198, 0)]:
    print(len(reachable(maze, origin)), max(distances(maze, origin).values()))
