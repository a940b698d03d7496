"""Mutation testing for the rules: makes one small change at a time, and lists those no test sees.

    python scripts/mutate.py [GAME or GAME/rules/MODULE.py[:LINE] ...]

Mutants are compiled in memory, so no file is touched. mutmut is not used because it passes over
properties and module constants, which hold much of the rules.
"""

import ast
import copy
import io
import multiprocessing
import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout
from ctypes import Array, c_char
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType
from typing import Any

import pytest

ROOT = Path(__file__).resolve().parents[1]

# Each game's rules, and its tests of them.
GAMES = {
    "lockin": ("house state", "rules edges"),
    "lockdice": ("house lock moves position state", "setup turns variants edges"),
    "lockwork": (
        "cards catalogue crack effects fence house notation run state",
        "crack effects feats fence run edges",
    ),
    "crib": ("scoring state", "rules edges"),
}
SHARED_TESTS = ["tests/core/test_notation.py", "tests/core/test_options.py"]
FLAGS = [
    "-x",
    "--noconftest",
    "--tb=no",
    "--assert=plain",
    "-o",
    "addopts=",
    "-p",
    "no:cacheprovider",
]
CPU_SECONDS = 10
"""A mutant that takes longer has hung, which counts as caught."""

SWAPS: dict[type[ast.AST], type[ast.AST]] = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv, ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In,
}  # fmt: skip
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "sum": "max"}


def but(node: Any, **changes: object) -> Any:
    changed = copy.copy(node)
    vars(changed).update(changes)
    return changed


def each_left_out(items: list[Any]) -> list[list[Any]]:
    return [items[:place] + items[place + 1 :] for place in range(len(items))]


def changes(node: ast.AST) -> list[ast.AST]:
    """What a slip might have made of this node."""
    match node:
        case ast.Constant(bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(int(value)):
            return [ast.Constant(value + 1)]
        case ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in SWAPS:
            return [but(node, op=SWAPS[type(op)]())]
        case ast.Compare(ops=ops):
            return [
                but(node, ops=[*ops[:place], SWAPS[type(op)](), *ops[place + 1 :]])
                for place, op in enumerate(ops)
                if type(op) in SWAPS
            ]
        case ast.BoolOp(values=values):
            return [but(node, values=v) if len(v) > 1 else v[0] for v in each_left_out(values)]
        case ast.UnaryOp(operand=operand):
            return [operand]
        case ast.IfExp(body=body, orelse=orelse):
            return [body, orelse]
        case ast.Call(ast.Name("replace"), keywords=keywords):
            return [but(node, keywords=fewer) for fewer in each_left_out(keywords)]
        case ast.Call(ast.Name("abs"), [argument]):
            return [argument]
        case ast.Call(ast.Name(name)) if name in OPPOSITES:
            return [but(node, func=ast.Name(OPPOSITES[name], ast.Load()))]
        case ast.Expr(ast.Call()) | ast.Raise() | ast.Break() | ast.Continue():
            return [ast.Pass()]
    return []


def ruling(node: ast.AST) -> Iterator[ast.AST]:
    """Every node but those of types, bounds on a house, decorators and assertions."""
    match node:
        case ast.Assert() | ast.Subscript(ast.Name("Annotated")):
            return
        case ast.keyword("repr" | "compare" | "hash"):
            return
    yield node
    for name, value in ast.iter_fields(node):
        if name not in ("annotation", "returns", "decorator_list"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from ruling(child)


def mutants(path: Path) -> Iterator[tuple[int, str, str]]:
    """For each, its line, the change in words and the module's source."""
    source = path.read_text(encoding="utf-8")
    for number, original in enumerate(ruling(ast.parse(source))):
        for which, change in enumerate(changes(original)):
            tree = ast.parse(source)
            node: Any = list(ruling(tree))[number]
            line, new = node.lineno, copy.copy(changes(node)[which])
            node.__class__, node.__dict__ = type(new), vars(new)
            yield line, f"{ast.unparse(original)}  ->  {ast.unparse(change)}", ast.unparse(tree)


class Mutant(SourceFileLoader):
    """Imports the changed source in place of its file."""

    source = ""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return spec_from_file_location(name, self.path, loader=self) if name == self.name else None

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.source, self.path, "exec")


class LatestFirst:
    """Neighbouring mutants tend to fail the same tests, so those run first."""

    def __init__(self, catchers: list[str], caught_by: "Array[c_char]") -> None:
        self.ranks, self.caught_by = {test: n for n, test in enumerate(catchers, 1)}, caught_by

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items.sort(key=lambda item: -self.ranks.get(item.nodeid, 0))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            self.caught_by.value = report.nodeid.encode()[: len(self.caught_by)]


def stop_a_hang() -> None:
    while time.process_time() < CPU_SECONDS:
        time.sleep(0.5)
    os._exit(1)


def run_tests(path: Path, source: str, order: LatestFirst) -> None:
    game = path.parents[1].name
    mutant = Mutant(f"pipsmith.games.{game}.rules.{path.stem}", str(path))
    mutant.source = source
    sys.meta_path.insert(0, mutant)
    threading.Thread(target=stop_a_hang, daemon=True).start()
    own = [f"tests/games/{game}/rules/test_{name}.py" for name in GAMES[game][1].split()]
    with redirect_stdout(io.StringIO()):
        for tests in (own, SHARED_TESTS):
            if pytest.main([*FLAGS, "--import-mode=importlib", *tests], [order]):
                os._exit(1)


def survives(path: Path, source: str, catchers: list[str]) -> bool:
    caught_by = multiprocessing.RawArray(c_char, 500)
    order = LatestFirst(catchers, caught_by)
    process = multiprocessing.Process(target=run_tests, args=(path, source, order))
    process.start()
    process.join()
    catchers.append(caught_by.value.decode())
    return process.exitcode == 0


def main(wanted: list[str]) -> None:
    os.chdir(ROOT)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    for game, (modules, _) in GAMES.items():
        counts: Counter[bool] = Counter()
        catchers: list[str] = []
        for name in (f"{game}/rules/{module}.py" for module in modules.split()):
            if wanted and not any(each.split(":")[0] in (game, name) for each in wanted):
                continue
            path = ROOT / "src/pipsmith/games" / name
            if not survives(path, path.read_text(encoding="utf-8"), catchers):
                sys.exit(f"The tests of {game} fail with no change made.")
            for line, change, source in mutants(path):
                if not wanted or {game, name, f"{name}:{line}"} & set(wanted):
                    counts[alive := survives(path, source, catchers)] += 1
                    if alive:
                        print(f"{name}:{line}  {change}", flush=True)
        if counts:
            print(f"{game}: {counts[False]} of {counts.total()} mutants caught", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
