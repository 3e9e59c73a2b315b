"""Bounce particles in a box, with operators, properties, super() and isinstance."""

import math


class Vector:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __mul__(self, factor):
        return Vector(self.x * factor, self.y * factor)

    def __abs__(self):
        return math.sqrt(self.x * self.x + self.y * self.y)


class Particle:
    box = 100.0

    def __init__(self, position, velocity):
        self.position = position
        self.velocity = velocity
        self.bounces = 0

    @classmethod
    def numbered(cls, n):
        return cls(Vector(n * 7 % 100, n * 13 % 100), Vector(n % 11 - 5.0, n % 17 - 8.0))

    @property
    def speed(self):
        return abs(self.velocity)

    def step(self, dt):
        moved = self.position + self.velocity * dt
        if not 0 <= moved.x <= self.box:
            self.bounce(-1, 1)
        elif not 0 <= moved.y <= self.box:
            self.bounce(1, -1)
        else:
            self.position = moved

    def bounce(self, x, y):
        self.velocity = Vector(self.velocity.x * x, self.velocity.y * y)
        self.bounces += 1


class Heavy(Particle):
    gravity = Vector(0.0, -9.8)

    def step(self, dt):
        self.velocity += self.gravity * dt
        super().step(dt)


class Sticky(Heavy):
    def bounce(self, x, y):
        super().bounce(x * 0.9, y * 0.9)


def main():
    kinds = [Particle, Heavy, Sticky]
    particles = [kinds[n % 3].numbered(n) for n in range(300)]
    fastest = 0.0
    for _ in range(2500):
        for particle in particles:
            particle.step(0.05)
            if isinstance(particle, Heavy) and particle.speed > fastest:
                fastest = particle.speed
    print(sum(p.bounces for p in particles), round(fastest, 4))


main()
