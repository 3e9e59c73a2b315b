"""Find a minimum spanning tree and all shortest paths in a network of towns."""


class Forest:
    def __init__(self, size):
        self.parent = list(range(size))

    def root(self, node):
        while self.parent[node] != node:
            self.parent[node] = self.parent[self.parent[node]]
            node = self.parent[node]
        return node

    def join(self, a, b):
        a, b = self.root(a), self.root(b)
        self.parent[a] = b
        return a != b


def roads(towns, count):
    seed = 5
    for _ in range(count):
        seed = seed * 16807 % 2147483647
        yield seed % 1000 + 1, seed // 1000 % towns, seed // 7 % towns


forest = Forest(40000)
print(sum(cost for cost, a, b in sorted(roads(40000, 200000)) if forest.join(a, b)))

size = 170
distance = [[0 if i == j else 10**9 for j in range(size)] for i in range(size)]
for cost, a, b in roads(size, 1500):
    distance[a][b] = min(distance[a][b], cost)
for k in range(size):
    for i in range(size):
        for j in range(size):
            if distance[i][k] + distance[k][j] < distance[i][j]:
                distance[i][j] = distance[i][k] + distance[k][j]
print(max(map(max, distance)))
