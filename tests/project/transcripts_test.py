"""Every console block in the docs prints what it shows.

Each page runs in an empty folder. `$ cat NAME` makes that file from the lines shown, and so does
<!-- file: NAME --> on the line before any block.

usage: transcripts_test.py SOURCE_ROOT PROGRAM...
"""

import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from docs_test import FENCE

FILE = re.compile(r"<!-- file: (\S+) -->\n\Z")
COMMAND = re.compile(r"^\$ (.*)\n", re.M)


def printed(command: str, root: Path, programs: dict[str, Path], folder: Path) -> str:
    program, *words = shlex.split(command)
    arguments = [root / word if "/" in word and (root / word).is_file() else word for word in words]
    return subprocess.run(
        [programs[Path(program).name], *arguments],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ).stdout


def page_faults(text: str, root: Path, programs: dict[str, Path], folder: Path) -> Iterator[str]:
    for block in FENCE.finditer(text):
        if mark := FILE.search(text, 0, block.start()):
            (folder / mark[1]).write_text(block[2], "utf-8")
        if block[1] != "console":
            continue
        _, *parts = COMMAND.split(block[2])
        for command, shown in zip(parts[::2], parts[1::2], strict=True):
            if command.startswith("cat "):
                (folder / command.removeprefix("cat ")).write_text(shown, "utf-8")
            elif (said := printed(command, root, programs, folder)) != shown:
                yield f"`{command}` prints:\n{said}"


def faults(root: Path, programs: dict[str, Path]) -> Iterator[str]:
    for page in sorted([*root.glob("*.md"), *root.glob("docs/*.md")]):
        with tempfile.TemporaryDirectory() as folder:
            for fault in page_faults(page.read_text("utf-8"), root, programs, Path(folder)):
                yield f"{page.relative_to(root)}: {fault}"


if __name__ == "__main__":
    given = [Path(word).resolve() for word in sys.argv[1:]]
    sys.exit("\n".join(faults(given[0], {program.name: program for program in given[1:]})) or None)
