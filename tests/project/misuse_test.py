"""Each misuse fails to compile with its own message, and its mended twin compiles.

usage: misuse_test.py COMPILE_COMMANDS_JSON [FLAG...]
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# The misuse, the code with a gap, what is wrong and what is right in the gap, and what an error must say.
CASES = [
    (
        "a forgotten member",
        "struct Stats { int might; int wits; }; YORE_STRUCT(Stats, GAP);",
        "might",
        "might, wits",
        r"YORE_STRUCT\(Stats, \.\.\.\) must list every member",
    ),
    (
        "find on a temporary Ent",
        "const int* a(const yore::Ent& ent) { return GAP.find(health); }",
        "ent.detached()",
        "ent",
        r"deleted.*find",
    ),
    (
        "find on a temporary World",
        "const int* b(const yore::World& world) { return GAP.find(yore::global, health); }",
        "world.as_of(0)",
        "world",
        r"deleted.*find",
    ),
    (
        "a discarded step",
        "void c(yore::World& world) { GAP world.step([](yore::Draft&) {}); }",
        "",
        "world =",
        r"step returns the next world",
    ),
    (
        "a pointer in serialize",
        "struct Pet { GAP owner; template <class A> void serialize(A& a, unsigned) { a & owner; } };"
        'YORE_TYPE(Pet); const yore::Var<Pet> pet{"pet"};',
        "Pet*",
        "yore::Id",
        r"yore cannot save a pointer",
    ),
    (
        "an item with no serialize function",
        "struct Lid { int size; }; struct Pot { GAP lid;"
        " template <class A> void serialize(A& a, unsigned) { a & lid; } };"
        'YORE_TYPE(Pot); const yore::Var<Pot> pot{"pot"};',
        "Lid",
        "int",
        r"this type has no serialize function",
    ),
    (
        "a pick that could give a literal's NUL",
        "char d(yore::Draft& next) { return next.rng().pick(GAP); }",
        '"abc"',
        'std::string_view{"abc"}',
        r"pass a std::string_view",
    ),
    (
        "a variable that is no plain value",
        'const yore::Var<GAP> armour{"armour"};',
        "const int",
        "int",
        r"holds a plain copyable value",
    ),
    (
        "an update that alters its own copy",
        "void e(yore::Draft& next) { next.update(yore::global, health, [](GAP hp) { hp -= 1; std::cout << hp; }); }",
        "int",
        "int&",
        r"alters only its own copy",
    ),
    (
        "a generic update that alters its own copy",
        'void f(yore::Draft& next) { next.update<std::string>(yore::global, "log", [](GAP log) { log += "!"; }); }',
        "auto",
        "auto&&",
        r"alters only its own copy",
    ),
    (
        "a write through a row",
        "void g(yore::Draft& next) { for (auto&& [id, hp] : next.query(health)) GAP; }",
        "hp -= 1",
        "next.set(id, health, hp - 1)",
        r"read-only|const-qualified",
    ),
    (
        "a visitor without the id",
        "void h(const yore::World& world) { world.query(health).each([](GAP) {}); }",
        "int",
        "yore::Id, int",
        r"each's function takes \(yore::Id",
    ),
    (
        "a write to a World",
        "void i(GAP& world) { world.set(yore::global, health, 1); }",
        "yore::World",
        "yore::Draft",
        r"deleted.*set",
    ),
    (
        "a step of a world that takes its draft by value",
        "yore::World j() { return yore::World{}.step([](GAP) {}); }",
        "yore::Draft",
        "yore::Draft&",
        r"deleted.*step",
    ),
    (
        "a step of a timeline that takes no draft",
        "void k(yore::Timeline& game) { game.step([](GAP) {}); }",
        "",
        "auto&",
        r"deleted.*step",
    ),
    (
        "a step that returns false to refuse the turn",
        "void refused(yore::Timeline& game) { game.step([](yore::Draft& next) { GAP; }); }",
        "return next.size() > 1",
        "next.cancel()",
        r"call next\.cancel\(\)",
    ),
    (
        "a link that is no id",
        'void tied(yore::Schema& schema) { schema.link(yore::Var<GAP>{"owner"}, yore::OnDestroy::erase); }',
        "int",
        "yore::Id",
        r"a link is a Var of yore::Id",
    ),
    (
        "a chance that would be cut to nothing",
        "bool l(yore::Draft& next) { return next.rng().chance(GAP); }",
        "0.5, 1",
        "1, 2",
        r"deleted.*chance",
    ),
    (
        "a description inside a namespace",
        "namespace cards { enum class Suit { clubs }; GAP",
        "YORE_ENUM(Suit, clubs); }",
        "} YORE_ENUM(cards::Suit, clubs);",
        r"YORE_ENUM goes outside every namespace",
    ),
    (
        "an enum described as a struct",
        "enum class Side { north }; GAP(Side, north);",
        "YORE_STRUCT",
        "YORE_ENUM",
        r"Side is an enum: describe it with YORE_ENUM",
    ),
    (
        "an order's result that would be cut to a bool",
        "auto m() { return yore::adjudicate<int>({1}, [](int, auto&) { return GAP; }, [](auto&) {}); }",
        "7",
        "true",
        r"must return bool, or else the type of the guesses",
    ),
]

PRELUDE = """#include <yore/conflict/orders.hpp>
#include <yore/timeline/timeline.hpp>
#include <iostream>
const yore::Var<int> health{"health"};
"""


def compiled(example: dict[str, str], lines: list[str]) -> subprocess.CompletedProcess[str]:
    """Compiles the lines with the compiler and flags that the build gives to an example from the docs."""
    words = shlex.split(example["command"])
    flags = [*words[: words.index("-MD")], *sys.argv[2:]]
    return subprocess.run(
        [*flags, "-fsyntax-only", "-Werror", "-fdiagnostics-color=never", "-x", "c++", "-"],
        cwd=example["directory"],
        input=PRELUDE + "\n".join(lines) + "\n",
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "LC_ALL": "C"},
    )


def faults(commands: list[dict[str, str]]) -> Iterator[str]:
    example = next(command for command in commands if "example-entities" in command["output"])
    # Parsing the headers is most of the cost, so all cases share two runs of the compiler.
    mended = compiled(example, [code.replace("GAP", right) for _, code, _, right, _ in CASES])
    if mended.returncode != 0:
        yield "the mended code does not compile:\n" + mended.stderr
    said = compiled(example, [code.replace("GAP", wrong) for _, code, wrong, _, _ in CASES]).stderr
    for line, (name, *_, message) in enumerate(CASES, PRELUDE.count("\n") + 1):
        # An error is at its case's line, unless it arose in a header.
        if not re.search(rf"^(<stdin>:{line}|.*\.hpp:\d+):\d+: error: .*({message})", said, re.M):
            yield f"{name}: no error says /{message}/ in:\n{said}"
        elif f"<stdin>:{line}:" not in said:
            yield f"{name}: no error leads to its line, in:\n{said}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(json.loads(Path(sys.argv[1]).read_text("utf-8")))) or None)
