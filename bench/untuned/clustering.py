"""Group points by k-means, and fit a line to each group."""

import random
from collections import namedtuple

Point = namedtuple("Point", "x y")


def distance(a, b):
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2


def centre(points):
    return Point(sum(p.x for p in points) / len(points), sum(p.y for p in points) / len(points))


def k_means(points, k, rounds):
    centres = points[:k]
    for _ in range(rounds):
        groups = [[] for _ in centres]
        for point in points:
            nearest = min(range(k), key=lambda i: distance(point, centres[i]))
            groups[nearest].append(point)
        centres = [centre(group) for group in groups]
    return groups


def slope(points):
    mean = centre(points)
    return sum((p.x - mean.x) * (p.y - mean.y) for p in points) / sum((p.x - mean.x) ** 2 for p in points)


random.seed(3)
points = [Point(random.random() * 4 + n % 8 * 3, random.random() * 4 + n % 3 * 5) for n in range(12000)]
print([(len(group), round(slope(group), 3)) for group in k_means(points, 8, 20)])
