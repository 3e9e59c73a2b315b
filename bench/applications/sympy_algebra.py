"""Expand, factor, solve, integrate and evaluate with SymPy."""

import sympy
from sympy import Matrix, Rational, cos, exp, sin

x, y, z = sympy.symbols("x y z")
print(len(sympy.expand((x + y + z + 1) ** 12).args), sympy.factor(x**12 - y**12))
print(sympy.solve([x**2 + y**2 - 25, x - y - 1], [x, y]), sympy.solve(x**3 - 2 * x + 1))
print(sympy.integrate(x**2 * exp(x) * cos(x), x), sympy.limit((1 + 1 / x) ** x, x, sympy.oo))
print(sympy.series(sin(x) / cos(x), x, 0, 10), sympy.simplify(sin(x) ** 4 - cos(x) ** 4))
print(Matrix(6, 6, lambda i, j: Rational(1, i + j + 1)).inv()[5, 5], Matrix([[x, 1], [1, y]]).det())
print(sympy.N(sympy.pi * sympy.sqrt(2), 60), sympy.factorint(2**64 + 1), sympy.latex(sympy.diff(x**x, x, 2)))
