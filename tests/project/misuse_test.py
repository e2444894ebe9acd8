"""Each misuse fails to compile with its own message, and its mended twin compiles.

usage: misuse_test.py COMPILE_COMMANDS_JSON
"""

import json
import os
import re
import shlex
import subprocess
import sys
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
]

PRELUDE = '#include <yore/world/world.hpp>\nconst yore::Var<int> health{"health"};\n'


def compiled(example, lines):
    """Compiles the lines with the compiler and flags that the build gives to an example from the docs."""
    words = shlex.split(example["command"])
    return subprocess.run(
        [*words[: words.index("-MD")], "-fsyntax-only", "-Werror", "-fdiagnostics-color=never", "-x", "c++", "-"],
        cwd=example["directory"],
        input=PRELUDE + "\n".join(lines) + "\n",
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "LC_ALL": "C"},
    )


def faults(commands):
    example = next(command for command in commands if "example-entities" in command["output"])
    # Parsing the headers is most of the cost, so all cases share two runs of the compiler.
    mended = compiled(example, [code.replace("GAP", right) for _, code, _, right, _ in CASES])
    if mended.returncode != 0:
        yield "the mended code does not compile:\n" + mended.stderr
    said = compiled(example, [code.replace("GAP", wrong) for _, code, wrong, _, _ in CASES]).stderr
    for line, (name, *_, message) in enumerate(CASES, PRELUDE.count("\n") + 1):
        # An error is at its case's line, unless it arose in a header.
        if not re.search(rf"^(<stdin>:{line}|.*\.hpp:\d+):\d+: error: .*{message}", said, re.M):
            yield f"{name}: no error says /{message}/ in:\n{said}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(json.loads(Path(sys.argv[1]).read_text("utf-8")))) or None)
