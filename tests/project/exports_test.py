"""The shared library exports nothing outside namespace yore, and nothing that the public headers do not name.

usage: exports_test.py SOURCE_ROOT NM LIBRARY
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# A mangled name in yore: a function, a variable, or a class's type_info or virtual table.
IN_YORE = re.compile(r"_Z(?:T[ISV])?N[KRO]*4yore(.*)")


def scoped_names(mangled: str) -> Iterator[str]:
    """`5World6prunedE...` gives World and pruned."""
    while length := re.match(r"\d+", mangled):
        end = length.end() + int(length[0])
        yield mangled[length.end() : end]
        mangled = mangled[end:]


def faults(root: Path, nm: str, library: str) -> Iterator[str]:
    headers = (path.read_text("utf-8") for path in (root / "lib/include").rglob("*.hpp"))
    public = set(re.findall(r"\w+", " ".join(headers)))
    listing = subprocess.check_output([nm, "--dynamic", "--defined-only", "--portability", library], encoding="utf-8")
    symbols = [line.split()[0] for line in listing.splitlines()]
    print(f"{len(symbols)} symbols are exported")
    if not symbols:
        yield "nothing is exported"
    for symbol in symbols:
        if not (found := IN_YORE.match(symbol)):
            yield f"{symbol} is outside namespace yore"
        elif not public.issuperset(scoped_names(found[1])):
            yield f"{symbol} is in no public header"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]), *sys.argv[2:])) or None)
