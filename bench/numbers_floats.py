"""Floating-point loops: a Julia set, a damped pendulum and an integral."""

import math


def julia_area(size, cr=-0.8, ci=0.156):
    inside = 0
    for row in range(size):
        for column in range(size):
            x, y = 3.0 * column / size - 1.5, 2.0 * row / size - 1.0
            for _ in range(100):
                x, y = x * x - y * y + cr, 2.0 * x * y + ci
                if x * x + y * y > 4.0:
                    break
            else:
                inside += 1
    return 6.0 * inside / size**2


def pendulum(angle, steps, dt=1e-5):
    speed = 0.0
    for _ in range(steps):
        speed -= (9.81 * math.sin(angle) + 0.1 * speed) * dt
        angle += speed * dt
    return angle


def simpson(f, a, b, n):
    h = (b - a) / n
    total = f(a) + f(b)
    for i in range(1, n):
        total += f(a + i * h) * (4 if i % 2 else 2)
    return total * h / 3


print(f"{julia_area(360):.4f}")
print(f"{pendulum(1.0, 2000000):.6f}")
print(f"{simpson(lambda x: math.exp(-(x**2) / 2), -6.0, 6.0, 1200000):.6f}")
