"""Evaluate a small language by walking a tree of node objects."""


class Scope:
    def __init__(self, parent=None):
        self.parent = parent
        self.names = {}

    def lookup(self, name):
        if name in self.names:
            return self.names[name]
        return self.parent.lookup(name)


class Number:
    def __init__(self, value):
        self.value = value

    def evaluate(self, scope):
        return self.value


class Variable:
    def __init__(self, name):
        self.name = name

    def evaluate(self, scope):
        return scope.lookup(self.name)


class Binary:
    def __init__(self, left, right):
        self.left = left
        self.right = right

    def evaluate(self, scope):
        return self.combine(self.left.evaluate(scope), self.right.evaluate(scope))


class Add(Binary):
    def combine(self, a, b):
        return a + b


class Multiply(Binary):
    def combine(self, a, b):
        return a * b


class Remainder(Binary):
    def combine(self, a, b):
        return a % b


class Less(Binary):
    def combine(self, a, b):
        return a < b


class Assign:
    def __init__(self, name, value):
        self.name = name
        self.value = value

    def evaluate(self, scope):
        scope.names[self.name] = self.value.evaluate(scope)


class If:
    def __init__(self, test, then, otherwise):
        self.test = test
        self.then = then
        self.otherwise = otherwise

    def evaluate(self, scope):
        branch = self.then if self.test.evaluate(scope) else self.otherwise
        return branch.evaluate(scope)


class While:
    def __init__(self, test, *body):
        self.test = test
        self.body = body

    def evaluate(self, scope):
        while self.test.evaluate(scope):
            for statement in self.body:
                statement.evaluate(scope)


i, total = Variable("i"), Variable("total")
program = While(
    Less(i, Variable("limit")),
    If(
        Remainder(i, Number(3)),
        Assign("total", Remainder(Add(Multiply(total, Number(31)), i), Variable("modulus"))),
        Assign("total", Add(total, Multiply(i, i))),
    ),
    Assign("i", Add(i, Number(1))),
)
constants = Scope()
constants.names.update(limit=450000, modulus=1000003)
variables = Scope(constants)
variables.names.update(i=0, total=1)
program.evaluate(variables)
print(variables.lookup("total"))
