"""Loads a student's program, then calls it on each problem. One line of JSON goes each way.

It judges nothing: it knows no right answer, so a program gains nothing by getting at it.
"""

from __future__ import annotations
import __future__

import ast
import builtins
import collections
import heapq
import io
import json
import math
import os
import queue
import random
import re
import site
import sys
import time
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from types import FrameType, FunctionType, ModuleType
from typing import Any

Json = Any
MAIN = "__program__"
LINES_OF_A_STATEMENT = 1_000_000
NOBODY = 65534
# The lecture's listings use these without importing them.
TAKEN_FOR_GRANTED = {
    "deque": collections.deque,
    "heappop": heapq.heappop,
    "heappush": heapq.heappush,
    "math": math,
    "random": random,
}


class Spent(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class Discard(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)

    def reconfigure(self, **_: object) -> None:
        pass


class Program:
    """The student's files. It also finds and loads those that they import from each other."""

    def __init__(self, setup: Json) -> None:
        self.setup = setup
        self.modules: dict[str, ModuleType] = {}
        # For each name that code was compiled under: its file, its cell and its lines.
        self.texts: dict[str, tuple[str, int | None, list[str]]] = {}
        self.skipped: list[Json] = []
        self.lines_left = 0
        self.call = compile(setup["call"].strip(), "--call", "eval")

    def load(self) -> None:
        for name in self.modules:
            sys.modules.pop(name, None)
        self.modules, self.skipped = {}, []
        random.seed(0)
        sys.modules[MAIN] = ModuleType(MAIN)
        self.fill(sys.modules[MAIN], self.setup["main"])

    def sibling(self, name: str) -> Json:
        tail = "/" + name.replace(".", "/")
        for source in self.setup["others"]:
            if source["name"] == name + ".py" or source["path"].endswith((tail + ".py", tail + "/__init__.py")):
                return source
        return None

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        folder = "/" + name.replace(".", "/") + "/"
        is_package = any(folder in source["path"] for source in self.setup["others"])
        loader: Any = self
        return ModuleSpec(name, loader, is_package=is_package) if is_package or self.sibling(name) else None

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self.modules[module.__name__] = module
        if source := self.sibling(module.__name__):
            self.fill(module, source)

    def fill(self, module: ModuleType, source: Json) -> None:
        """Runs the top level statement by statement, so that an example that fails costs nothing."""
        self.modules[module.__name__] = module
        module.__file__ = os.path.join(self.setup["folder"] or ".", source["name"])
        flags = 0
        for cell in source["cells"]:
            name = f"<{source['name']} {cell['number']}>"
            self.texts[name] = (source["name"], cell["number"], cell["code"].split("\n"))
            for statement in self.statements(cell["code"], name):
                try:
                    code = compile(ast.Module([statement], []), name, "exec", flags, dont_inherit=True)
                    flags |= code.co_flags & __future__.annotations.compiler_flag
                    self.within(LINES_OF_A_STATEMENT, exec, code, vars(module))
                except BaseException as error:  # noqa: BLE001 - even `exit()` is only a crash
                    self.skipped.append({**self.crash(error), "line": self.line(name, statement.lineno)})

    def statements(self, code: str, name: str) -> list[ast.stmt]:
        # A notebook's own commands, such as `%timeit` and `!pip`, are not Python.
        for text in (code, re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", code)):
            try:
                return [own for statement in ast.parse(text, name).body for own in unguarded(statement)]
            except (SyntaxError, ValueError, RecursionError) as error:
                line = self.line(name, getattr(error, "lineno", None) or 1)
                fault = {"error": f"{type(error).__name__}: {getattr(error, 'msg', error)}", "line": line}
        self.skipped.append({**fault, "sign": "bug"})
        return []

    def within(self, lines: int, function: Callable[..., Any], *arguments: Any) -> Any:
        """Stops `function` after so many of the student's own lines. A library's lines are free."""

        def count(frame: FrameType, _event: str, _value: object) -> Any:
            self.lines_left -= 1
            if self.lines_left < 0:
                raise Spent
            return count

        outer = sys.gettrace()
        self.lines_left = lines
        sys.settrace(lambda frame, *_: count if frame.f_code.co_filename in self.texts else None)
        try:
            return function(*arguments)
        finally:
            sys.settrace(outer)

    def line(self, name: str, number: int) -> Json:
        file, cell, lines = self.texts[name]
        code = lines[number - 1] if 0 < number <= len(lines) else ""
        return {"file": file, "cell": cell, "number": number, "code": code.strip()[:200]}

    def crash(self, error: BaseException) -> Json:
        line, step = None, error.__traceback__
        while step:
            if step.tb_frame.f_code.co_filename in self.texts:
                line = self.line(step.tb_frame.f_code.co_filename, step.tb_lineno or 0)
            step = step.tb_next
        words = "" if isinstance(error, Spent) else f"{type(error).__name__}: {error}".rstrip(": ")
        return {"error": shown(words), "line": line, "sign": self.sign(error)}

    def sign(self, error: BaseException) -> str:
        if isinstance(error, (RecursionError, MemoryError, Spent)):
            return "overflow"
        if isinstance(error, (ImportError, OSError, EOFError)) or (isinstance(error, NameError) and self.skipped):
            return "surroundings"
        return "other-form" if isinstance(error, (KeyError, TypeError, ValueError, AttributeError)) else "bug"

    def describe(self) -> Json:
        own = vars(self.modules[MAIN])
        nodes = list(ast.walk(ast.parse(self.setup["call"].strip(), mode="eval")))
        known = {*own, *vars(builtins), *self.setup["set"], "graph", "start", "goal", "h"}
        known |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        names = [node for node in nodes if isinstance(node, ast.Name)]
        known |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
        functions = [name for name, value in own.items() if isinstance(value, FunctionType)]
        return {
            "missing": next((node.id for node in names if node.id not in known), None),
            "functions": [name for name in functions if own[name].__code__.co_filename in self.texts],
            "skipped": self.skipped[:20],
            "imported": [source["path"] for source in map(self.sibling, self.modules) if source],
        }

    def solve(self, problem: Json) -> Json:
        order: list[str] = []
        graph = {state: Neighbours(state, edges, order, problem["expansions"]) for state, edges in problem["graph"].items()}
        given = {"graph": graph, "start": problem["start"], "goal": problem["goal"], "h": problem["h"]}
        for name, value in self.setup["set"].items():
            for module in self.modules.values():
                if module.__name__ == MAIN or name in vars(module):
                    setattr(module, name, given[value])
        random.seed(0)
        try:
            result = self.within(problem["lines"], eval, self.call, {**vars(self.modules[MAIN]), **given})
            return reply(result, order)
        except Spent:
            return "endless"
        except BaseException as error:  # noqa: BLE001 - even `exit()` is only a crash
            return {"crashed": self.crash(error)}


class Neighbours(dict):  # type: ignore[type-arg]
    """A state's edges. To go through them is to expand the state; to look one up is not."""

    def __init__(self, state: str = "", edges: Any = (), order: list[str] | None = None, most: int = 0) -> None:
        super().__init__(edges)
        self.state, self.order, self.most = state, order, most

    def note(self) -> None:
        if self.order is not None and self.order[-1:] != [self.state]:
            self.order.append(self.state)
            if len(self.order) > self.most:
                raise Spent

    def __iter__(self) -> Iterator[str]:
        self.note()
        return super().__iter__()

    def __reversed__(self) -> Iterator[str]:
        self.note()
        return super().__reversed__()

    def keys(self) -> Any:
        self.note()
        return super().keys()

    def items(self) -> Any:
        self.note()
        return super().items()

    def __reduce__(self) -> Any:
        return dict, (dict(super().items()),)


def unguarded(statement: ast.stmt) -> list[ast.stmt]:
    """Of the block under `if __name__ == "__main__"`, what defines a name. The rest may be a menu or a window."""
    if not (isinstance(statement, ast.If) and "'__main__'" in ast.dump(statement.test)):
        return [statement]
    defining = (ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
    return [inner for inner in statement.body if isinstance(inner, defining)]


def shown(text: str) -> str:
    """Short, the same from one run to the next, and fit for UTF-8."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text[:300]).encode(errors="replace").decode()


def is_number(value: object) -> bool:
    return hasattr(value, "__float__") and not isinstance(value, bool)


def reply(result: Any, order: list[str]) -> Json:
    path, cost = result, None
    if isinstance(result, (list, tuple)) and len(result) == 2 and not any(isinstance(part, str) for part in result):
        path, cost = reversed(result) if is_number(result[0]) else result
    path = [] if path is None or path is False else path
    is_path = isinstance(path, (list, tuple, collections.deque)) and all(isinstance(state, str) for state in path)
    if not is_path or (path and cost is not None and not (is_number(cost) and math.isfinite(cost))):
        return {"other": shown(repr(result))}
    cost = float(cost) if path and cost is not None else None
    return {"returned": {"path": list(path), "cost": cost, "order": order}}


def restrict(setup: Json) -> None:
    """A hard limit cannot be raised again. Root is exempt from the one on processes, so root is given up."""
    if sys.platform != "linux":
        return
    import resource

    limits = {resource.RLIMIT_AS: setup["memory"], resource.RLIMIT_CORE: 0}
    if setup["is_confined"]:
        if os.getuid() == 0:
            os.setgroups([])
            os.setgid(NOBODY)
            os.setuid(NOBODY)
        limits.update({resource.RLIMIT_NPROC: 0, resource.RLIMIT_NOFILE: 64, resource.RLIMIT_FSIZE: 4 << 20})
    for limit, most in limits.items():
        hard = resource.getrlimit(limit)[1]
        resource.setrlimit(limit, (most if hard < 0 else min(most, hard),) * 2)


def describe_interpreter() -> Json:
    return {
        "executable": sys.executable,
        "library": os.path.dirname(os.path.dirname(os.__file__)),
        "packages": [*site.getsitepackages(), site.getusersitepackages()],
        "is_root": sys.platform != "win32" and os.getuid() == 0,
    }


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")

    def send(message: Json) -> None:
        print(json.dumps(message), file=replies, flush=True)

    setup = json.loads(requests.readline())
    restrict(setup)
    try:
        program = Program(setup)
    except SyntaxError as error:
        send({"bad_call": error.msg})
        return
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.stdout = sys.stderr = Discard()
    sys.path += filter(None, [setup["folder"], *setup["packages"]])
    sys.meta_path.append(program)
    vars(builtins).update(TAKEN_FOR_GRANTED)
    # A pause that animates a search would only run out the clock.
    time.sleep = lambda _: None
    # Nor would anything ever fill an empty queue: this gives an error, with its line.
    get = queue.Queue.get
    queue.Queue.get = lambda self, *_, **__: get(self, block=False)  # type: ignore[method-assign]
    program.load()
    send(program.describe())
    for line in requests:
        problem = json.loads(line)
        if problem["is_first"]:
            program.load()
        send(program.solve(problem))


if sys.argv[1:] == ["describe"]:
    print(json.dumps(describe_interpreter()))
else:
    serve()
