"""Let heat spread over a plate, and integrate a pendulum."""

import math


def relax(plate, rounds):
    size = len(plate)
    for _ in range(rounds):
        change = 0.0
        for i in range(1, size - 1):
            above, row, below = plate[i - 1], plate[i], plate[i + 1]
            for j in range(1, size - 1):
                new = 0.25 * (above[j] + below[j] + row[j - 1] + row[j + 1])
                change = max(change, abs(new - row[j]))
                row[j] = new
    return change


def runge_kutta(slope, state, dt):
    k1 = slope(*state)
    k2 = slope(*(s + dt / 2 * k for s, k in zip(state, k1)))
    k3 = slope(*(s + dt / 2 * k for s, k in zip(state, k2)))
    k4 = slope(*(s + dt * k for s, k in zip(state, k3)))
    return [s + dt / 6 * (a + 2 * b + 2 * c + d) for s, a, b, c, d in zip(state, k1, k2, k3, k4)]


plate = [[100.0 if i == 0 else 0.0 for _ in range(120)] for i in range(120)]
print(f"{relax(plate, 250):.6f} {plate[30][60]:.4f}")
state = [2.5, 0.0]
for _ in range(40000):
    state = runge_kutta(lambda angle, speed: (speed, -9.81 * math.sin(angle) - 0.01 * speed), state, 0.001)
print([round(s, 5) for s in state])
