"""Read and evaluate a small Lisp."""

import operator


class Scope(dict):
    def __init__(self, names=(), values=(), outer=None):
        super().__init__(zip(names, values))
        self.outer = outer

    def find(self, name):
        return self if name in self else self.outer.find(name)


def read(tokens):
    token = tokens.pop(0)
    if token != "(":
        return int(token) if token.isdigit() else token
    form = []
    while tokens[0] != ")":
        form.append(read(tokens))
    tokens.pop(0)
    return form


def evaluate(form, scope):
    if isinstance(form, str):
        return scope.find(form)[form]
    if not isinstance(form, list):
        return form
    head = form[0]
    if head == "if":
        return evaluate(form[2] if evaluate(form[1], scope) else form[3], scope)
    if head == "define":
        scope[form[1]] = evaluate(form[2], scope)
        return None
    if head == "lambda":
        return lambda *values: evaluate(form[2], Scope(form[1], values, scope))
    function = evaluate(head, scope)
    return function(*[evaluate(argument, scope) for argument in form[1:]])


top = Scope("+ - < *".split(), [operator.add, operator.sub, operator.lt, operator.mul])
for source in [
    "(define fib (lambda (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))))",
    "(define tak (lambda (x y z) (if (< y x) (tak (tak (- x 1) y z) (tak (- y 1) z x) (tak (- z 1) x y)) z)))",
    "(* (fib 22) (tak 18 12 6))",
]:
    print(evaluate(read(source.replace("(", " ( ").replace(")", " ) ").split()), top))
