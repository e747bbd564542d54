"""Prints python.tsv: formulas, and what Python makes of them with fractions in place of floats.

usage: python3 tests/formulas/table.py > tests/formulas/python.tsv
"""

import ast
import random
import warnings
from fractions import Fraction

# The state in which every formula is evaluated.
STATE: dict[str, object] = {"a": 7, "b": -3, "zero": 0, "p": "B", "x": [3, 1, 4, 1, 5]}

CHOSEN = """
1 + 2 * 3 ; (1 + 2) * 3 ; a - b - 1 ; 2 ** 3 ** 2 ; -2 ** 2 ; (-2) ** 2 ; 2 ** -2 ; --a ; +b ; 0 ** 0
a // 2 ; -a // 2 ; a // b ; -a // b ; a % b ; -a % 3 ; -a % b ; a / 2 ; a / b ; 1 / 3 + 1 / 6
0.1 + 0.2 == 0.3 ; 7.5 // 2 ; -7.5 % 2 ; 7.5 % -2 ; .5 + 5. ; 1e3 ; 25e-1 ; 1.5 ** 2 ; (-1) ** 1001
a / zero ; a // zero ; a % zero ; zero ** -1 ; 1 if a else a / zero ; zero and a / zero
1 < a < 9 ; 1 < a < 5 ; a > b < 0 == zero ; 9 < a < a / zero ; a == 7 != b ; (a > 0) + (b < 0)
a and b ; a or b ; zero or x ; [] or p ; not a ; not x ; not a == 3 ; not zero and b ; True + True
p == 'B' ; p != "A" ; p == 1 ; 'A' < p ; 'a' < p ; p in ['A', 'C'] ; max('A', p) ; p < 1 ; p + 1
1 if a > 9 else 2 if a > 5 else 3 ; 4 in x ; 2 not in x ; not 4 in x ; 1 in x in [x] ; a in 3
x[0] ; x[-1] ; x[5] ; x[-6] ; x[x[0]] ; x[True] ; a[0] ; [[1, 2], [3]][0][1] ; x[1 / 2] ; [1, 2,]
x[1:3] ; x[:2] ; x[2:] ; x[:] ; x[::2] ; x[::-1] ; x[3:0:-2] ; x[-2:] ; x[9:] ; x[-9:9] ; x[::0]
x + [9] ; [0] * 3 ; 2 * x ; x * b ; x - x ; x + 1 ; x == [3, 1, 4, 1, 5] ; x < [3, 2] ; [] < x
abs(b) ; abs(-0.5) ; abs(x) ; min(x) ; max(a, b, 9) ; min([]) ; max(a) ; max([[1, 9], [2]])
sum(x) ; sum([]) ; sum(x, 10) ; sum([[1], [2]], []) ; sum([p]) ; len(x) ; len([]) ; len(a)
all(x) ; all([]) ; any([]) ; any(v > 4 for v in x) ; all(1 / v < 0 for v in [1, 0])
all([1 / v < 0 for v in [1, 0]]) ; any(x[i] == 3 for i in range(9)) ; 3 in (x[i] for i in range(9))
sorted(x) ; sorted([p, 'C', 'A']) ; sorted([[2], [1, 3], []]) ; sorted([1, p]) ; sorted(-v for v in x)
[i for i in range(a)] ; [i for i in range(b, 3, 2)] ; [i for i in range(5, 0, -2)] ; len(range(9, 2))
range(9)[2] ; a in range(10 ** 12) ; a in range(0, 99, 2) ; b in range(0, -9, -3) ; len(range(0, 9, 0))
[v * v for v in x if v > 1] ; [i * j for i in range(3) for j in range(i + 1) if i != j] ; [a for a in x]
[[j for j in range(i)] for i in range(zero, 3)] ; [x for x in x] ; sum(i for i in range(200) if i % a)
[i + j for i in (k * 2 for k in range(a - 5)) for j in range(i + a - 6)]
[sum(v for v in x if v < w) for w in sorted(x)] ; max(min(v, w) for v in x if v for w in x if w != v)
"""


def whole(value: object) -> object:
    return int(value) if isinstance(value, Fraction) and value.denominator == 1 else value


def exact(value: object) -> object:
    return Fraction(value) if isinstance(value, int) else value


class Exact(ast.NodeTransformer):
    """Has decimals, divisions and powers give fractions."""

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if isinstance(node.value, float):
            return ast.parse(f"whole(Fraction('{node.value}'))", mode="eval").body
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, (ast.Div, ast.Pow)):
            node.left = ast.Call(ast.Name("exact", ast.Load()), [node.left], [])
        return ast.Call(ast.Name("whole", ast.Load()), [node], [])


def show(value: object) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(show(item) for item in value) + "]"
    return str(int(value) if isinstance(value, bool) else value)


def result(formula: str) -> str:
    tree = ast.fix_missing_locations(Exact().visit(ast.parse(formula, mode="eval")))
    scope = {**STATE, "Fraction": Fraction, "whole": whole, "exact": exact}
    try:
        return show(eval(compile(tree, "formula", "eval"), scope))
    except (ArithmeticError, IndexError, TypeError, ValueError):
        return "error"


def number(draw: random.Random, depth: int, names: list[str]) -> str:
    if depth == 0:
        return draw.choice([*names, "0", "1", "2", "3", "-2", "0.5", "True"])
    a, b, c = (number(draw, draw.randrange(depth), names) for _ in range(3))
    items = sequence(draw, depth - 1, names)
    sign, other = draw.choices(["+", "-", "*", "/", "//", "%"], k=2)
    first, second = draw.choices(["<", "<=", "==", "!=", ">", ">="], k=2)
    return draw.choice(
        [
            f"{a} {sign} {b} {other} {c}",
            f"({a} {sign} {b})",
            f"({a} {first} {b} {second} {c})",
            f"({a} and {b} or not {c})",
            f"({a} if {b} else {c})",
            f"({a} {draw.choice(['in', 'not in'])} {items})",
            f"abs({a}) ** {draw.choice(['2', '-1'])}",
            f"{draw.choice(['sum', 'min', 'max', 'len', 'all', 'any'])}({items})",
            f"{items}[{draw.randrange(-2, 3)}]",
        ]
    )


def sequence(draw: random.Random, depth: int, names: list[str]) -> str:
    if depth == 0:
        return draw.choice(["x", "[a, b, 2]", "[1, 0, 2]"])
    variable = f"v{depth}"
    item, test = (number(draw, draw.randrange(depth), [*names, variable, variable]) for _ in range(2))
    items = sequence(draw, depth - 1, names)
    bounds = ":".join(draw.choices(["", "", "1", "-1", "2", "b", "a"], k=3))
    return draw.choice(
        [
            f"[{item} for {variable} in {items}]",
            f"[{item} for {variable} in {items} if {test}]",
            f"[{item} for {variable} in range({draw.choice(['3', 'a', 'b, 2'])})]",
            f"{items}[{bounds}]",
            f"sorted({items} + x)",
        ]
    )


def main() -> None:
    warnings.simplefilter("ignore", SyntaxWarning)
    draw = random.Random(221)
    formulas = [formula.strip() for line in CHOSEN.strip().splitlines() for formula in line.split(";")]
    formulas += [make(draw, 3, ["a", "b", "zero"]) for make in (number, number, sequence) for _ in range(150)]
    for formula in dict.fromkeys(formulas):
        print(f"{formula}\t{result(formula)}")


if __name__ == "__main__":
    main()
