"""Each layer includes only itself and those before it, and no public header includes a private dependency.
The command, the demo and the binding use only what is public. One header holds all that is particular to a compiler.

usage: layers_test.py SOURCE_ROOT
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = ["types", "storage", "world", "conflict", "systems", "save", "content", "timeline", "harness", "tools"]
PRIVATE_DEPENDENCIES = ("nlohmann/", "fmt/", "spdlog/", "zstd", "xxhash")
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
CLIENTS = ["lib/cli", "demo", "python"]
# What headers must declare but keep from users: the namespace, and the members that hand out its types or raw cells.
INTERNAL_NAME = re.compile(r"(?<!nanobind::)\bdetail\b|\bAccess\b|(\.|->)(variable|column_key|cell|address|blank)\(\)")
PRIVATE_PATH = re.compile(r"private_headers|include_directories\([^)]*(src|\.\./\.\.)")
EXPORTED_TEMPLATE = re.compile(r"template <([^>]*)>([^;{}]*YORE_API[^;{}]*)")
COMPILER_HEADER = "lib/include/yore/types/detail/compiler.hpp"
# A name with two leading underscores is a compiler's own, unless it is the standard's or only names a system.
PORTABLE_NAMES = (
    r"VA_ARGS__|has_include|STDCPP_DEFAULT_NEW_ALIGNMENT__|linux__|APPLE__|MINGW32__|kernel_entry|EMSCRIPTEN\w+"
)
EXTENSION = re.compile(
    rf"\b__(?!(?:{PORTABLE_NAMES})\b)\w+|\b(gnu|clang|msvc)::\w+|#\s*pragma\s+(?!once)\w+|\b_Pragma\b|\b_MSC_VER\b"
    r"|\basm\s*(volatile|\()|<(sys/single_threaded|cxxabi|\w*intrin)\.h>"
)


def fault(layer: str, public: bool, quoted: bool, header: str) -> str | None:
    """What is wrong with a file of that layer including that header, if anything."""
    if public and (quoted or header.startswith(PRIVATE_DEPENDENCIES)):
        return "which is private"
    if not quoted and not header.startswith("yore/"):
        return None
    used = header.split("/")[0 if quoted else 1]
    if used not in LAYERS[: LAYERS.index(layer) + 1]:
        return f"which is neither in {layer}/ nor in a layer before it"
    return None


def client_fault(root: Path, path: Path, line: str) -> str | None:
    """What is wrong with a line of a program that may use only the public headers, if anything."""
    if path.name == "meson.build":
        return "adds a private include path" if PRIVATE_PATH.search(line) else None
    if found := INCLUDE.match(line):
        if ".." in found[2] or "/detail/" in found[2] or (root / "lib/src" / found[2]).is_file():
            return f"includes {found[2]}, which is private"
    elif found := INTERNAL_NAME.search(line.partition("//")[0]):
        return f"uses {found[0]}, which is internal"
    return None


def client_faults(root: Path) -> Iterator[str]:
    for top in (root / client for client in CLIENTS):
        for path in sorted([*top.rglob("*.[hc]pp"), *top.rglob("meson.build")]):
            for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
                if why := client_fault(root, path, line):
                    yield f"{path.relative_to(root)}:{number}: {why}"


def extension_faults(root: Path) -> Iterator[str]:
    for path in sorted(set((root / "lib").rglob("*.[hc]pp")) - {root / COMPILER_HEADER}):
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if found := EXTENSION.search(line.partition("//")[0]):
                yield f"{path.relative_to(root)}:{number}: not every compiler has {found[0]}; see {COMPILER_HEADER}"


def symbol_faults(root: Path) -> Iterator[str]:
    """Compilers differ on a constrained template's symbol, so one's library would not link with another's game."""
    headers = {path: path.read_text("utf-8") for path in sorted((root / "lib/include").rglob("*.hpp"))}
    constraints = {"requires", "same_as", "invocable", *re.findall(r"\bconcept (\w+) =", "".join(headers.values()))}
    for path, text in headers.items():
        for found in EXPORTED_TEMPLATE.finditer(text):
            if constraints & set(re.findall(r"\w+", found[0])):
                number = text.count("\n", 0, found.start()) + 1
                yield f"{path.relative_to(root)}:{number}: an exported template must have no constraint"


def faults(root: Path) -> Iterator[str]:
    yield from symbol_faults(root)
    yield from client_faults(root)
    yield from extension_faults(root)
    for top, public in ((root / "lib/include/yore", True), (root / "lib/src", False)):
        folders = {path.name for path in top.iterdir() if path.is_dir()}
        if folders != set(LAYERS):
            yield f"{top}: the folders and the layers differ in {sorted(folders ^ set(LAYERS))}"
        for layer in LAYERS:
            for path in sorted((top / layer).rglob("*.[hc]pp")):
                for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
                    found = INCLUDE.match(line)
                    if found and (why := fault(layer, public, found[1] == '"', found[2])):
                        yield f"{path.relative_to(root)}:{number}: includes {found[2]}, {why}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
