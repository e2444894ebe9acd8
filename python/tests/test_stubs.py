"""The stubs match the module. mypy checks what `typed_uses` says of them."""

import ast
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, assert_type

from support import ORC, arena, health, name, position

import yore
import yore._core


def typed_uses(world: yore.World, next: yore.Draft) -> None:
    assert_type(yore.Var("health", int), yore.Var[int])
    assert_type(yore.Var("bag", list[str]), yore.Var[list[str]])
    assert_type(yore.Var("gold", yore.I64), yore.Var[int])
    assert_type(world.get(ORC, health), int | None)
    assert_type(world.get(ORC, health, 0), int)
    assert_type(world.at(ORC, position) + (1, 0), yore.Int2)
    assert_type(world[ORC].changes(health)[0].value, int | None)
    assert_type(list(world.query(health, yore.maybe(name)).without(position)), list[tuple[yore.Id, int, str | None]])
    assert_type(world.at(ORC, yore.Var("tiles", yore.Grid[bool]))[0, 0], bool)
    assert_type(world.events(yore.Event("said", str)), list[str])
    assert_type(next.rng().pick(["a"]), str)
    print(world.get(ORC, health))
    next.set(ORC, health, "ten")  # type: ignore[misc]
    world.set(ORC, health, 10)  # type: ignore[attr-defined]


def test_a_var_can_be_subscripted_at_run_time() -> None:
    assert arena().world.get(ORC, yore.Var[int]("health", int)) == 95


def keywords(function: ast.FunctionDef) -> tuple[tuple[str, bool], ...]:
    """The parameters that can be given by name, and whether each has a default."""
    given = function.args
    required = len(given.args) - len(given.defaults)
    named = [(each.arg, index >= required) for index, each in enumerate(given.args) if each.arg != "self"]
    return (*named, *((each.arg, bool(start)) for each, start in zip(given.kwonlyargs, given.kw_defaults, strict=True)))


def keywords_taken(function: Any) -> list[tuple[tuple[str, bool], ...]]:
    """By each of its overloads."""
    if not hasattr(function, "__nb_signature__"):
        return [()]  # The others take only positional arguments.
    texts = [re.sub(r"\\=?", "", text).replace("::", ".") for text, *_ in function.__nb_signature__]
    parsed: list[Any] = [ast.parse(text + ": ...").body[0] for text in texts]
    # nanobind calls a parameter that has no name arg0, arg1 and so on.
    return [tuple(each for each in keywords(one) if not re.fullmatch(r"arg\d*", each[0])) for one in parsed]


def differences(owner: Any, body: list[ast.stmt]) -> Iterator[str]:
    """Between a module or a class and its stub. mypy's stubtest cannot read nanobind's functions."""
    stubs = [node for node in body if isinstance(node, ast.ClassDef | ast.FunctionDef)]
    named = {node.name for node in stubs} | {
        ast.unparse(node.target) for node in body if isinstance(node, ast.AnnAssign)
    }
    for member, value in vars(owner).items():
        is_bound_here = type(value).__name__ in ("nb_func", "nb_method") and member not in ("__repr__", "__reduce__")
        inherited = any(member in vars(base) for base in getattr(owner, "__mro__", ())[1:-1])
        if member not in named and not inherited and (is_bound_here or not member.startswith("_")):
            yield f"{owner.__name__}.{member} has no stub"
    for stub in stubs:
        where = f"{owner.__name__}.{stub.name}"
        value = getattr(owner, stub.name, None)
        decorators = {ast.unparse(each) for each in stub.decorator_list}
        if "type_check_only" in decorators:
            continue
        if value is None:
            yield f"{where} is only in the stubs"
        elif isinstance(stub, ast.ClassDef):
            yield from differences(value, stub.body)
        elif ("property" in decorators) != inspect.isdatadescriptor(value):
            yield f"{where} is a property in only one of them"
        elif "property" not in decorators and keywords(stub) not in keywords_taken(value):
            yield f"{where} takes the keywords {keywords_taken(value)}"


def test_the_stubs_have_the_modules_names_and_keywords() -> None:
    stubs = Path(yore.__file__).with_name("_core.pyi").read_text("utf-8")
    spoilt = stubs.replace("def undo(", "def undone(").replace("def seek(self, turn", "def seek(self, to")

    assert list(differences(yore._core, ast.parse(stubs).body)) == []
    assert len(list(differences(yore._core, ast.parse(spoilt).body))) == 3


def test_the_package_exports_all_that_is_public() -> None:
    assert {each for each in vars(yore._core) if not each.startswith("_")} <= set(yore.__all__)
