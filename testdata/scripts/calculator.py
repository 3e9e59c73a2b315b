"""Evaluate arithmetic safely by walking its syntax tree."""
import ast, cmath, math, operator

OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv, ast.Pow: operator.pow}
NAMES = {"pi": math.pi, "sqrt": cmath.sqrt, "comb": math.comb}

def evaluate(node):
    match node:
        case ast.Constant(int() | float() as number): return number
        case ast.Name(name) if name in NAMES: return NAMES[name]
        case ast.UnaryOp(ast.USub(), operand): return -evaluate(operand)
        case ast.BinOp(left, op, right): return OPERATORS[type(op)](evaluate(left), evaluate(right))
        case ast.Call(function, args, []): return evaluate(function)(*map(evaluate, args))
    raise ValueError(f"not allowed: {ast.dump(node)}")

for text in ["((1+2))*3**2", "sqrt(-4)/pi", "comb(52,5)", "1/0", "open('x').read()", "2 +"]:
    try:
        tree = ast.parse(text, mode="eval")
        print(ast.unparse(tree), "=", evaluate(tree.body))
    except (ValueError, ArithmeticError, SyntaxError) as error:
        print(text, "->", type(error).__name__, error)
