"""A plain breadth-first search of a space, whose formulas Python compiles once.

usage: python3 plain.py PROBLEM.toml

It takes what the towers of Hanoi need: one list variable, and actions with named conditions.
It prints how many states it expanded.
"""

import sys
import tomllib
from collections import deque
from collections.abc import Callable
from itertools import product
from typing import Any


def main() -> None:
    with open(sys.argv[1], "rb") as file:
        problem = tomllib.load(file)
    constants: dict[str, Any] = problem["constants"]
    (variable,) = problem["variables"]
    (action,) = problem["actions"]
    ((target, value),) = action["then"].items()

    def values(domain: str) -> Any:
        low, dots, high = domain.partition("..")
        return range(eval(low, constants), eval(high, constants) + 1) if dots else eval(domain, constants)

    def compiled(formula: str) -> Callable[..., Any]:
        function: Callable[..., Any] = eval(f"lambda {variable}, {', '.join(action['for'])}: {formula}", constants)
        return function

    applies = compiled(" and ".join(f"({test})" for test in action["when"].values()))
    index, result = compiled(target[len(variable) + 1 : -1]), compiled(value)
    choices = list(product(*map(values, action["for"].values())))

    start = tuple(eval(problem["start"][variable], constants))
    frontier, parents, expanded = deque([start]), {start: start}, 0
    while frontier:
        state = frontier.popleft()
        expanded += 1
        for choice in choices:
            if applies(state, *choice):
                at = index(state, *choice)
                child = (*state[:at], result(state, *choice), *state[at + 1 :])
                if child not in parents:
                    parents[child] = state
                    frontier.append(child)
    print(expanded)


if __name__ == "__main__":
    main()
