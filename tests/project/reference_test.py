"""The reference is made without a warning, explains every public type, and lists no call that needs yore::detail.

usage: reference_test.py SOURCE_ROOT
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

MACROS = {"YORE_STRUCT", "YORE_ENUM", "YORE_TYPE"}
SKIPPED = 77


def text(element: ElementTree.Element, *tags: str) -> str:
    return "".join("".join(found.itertext()) for tag in tags for found in element.findall(tag)).strip()


def page_faults(page: ElementTree.Element) -> Iterator[str]:
    name = text(page, "compoundname")
    if "detail" in name:
        yield f"{name} is listed"
    if page.get("kind") in ("class", "struct", "concept") and not text(page, "briefdescription"):
        yield f"{name} needs a comment"
    for member in page.iter("memberdef"):
        where = f"{name}::{text(member, 'name')}"
        if member.get("prot") != "public" or member.get("kind") == "friend":
            continue
        if member.get("kind") in ("enum", "define") and not text(member, "briefdescription"):
            yield f"{where} needs a comment"
        # Users never name a parameter that has a default, nor what a free function such as `maybe` returns.
        needed = [text(param, "type") for param in member.findall("param") if not text(param, "defval")]
        if page.get("kind") not in ("namespace", "file"):
            needed.append(text(member, "type"))
        if any("detail::" in spelled for spelled in needed):
            yield f"{where} needs yore::detail; put it between @cond and @endcond"


def faults(root: Path, output: Path) -> Iterator[str]:
    settings = (root / "docs/Doxyfile").read_text("utf-8") + f'OUTPUT_DIRECTORY = "{output}"\nGENERATE_XML = YES\n'
    run = subprocess.run(["doxygen", "-"], cwd=root, input=settings, capture_output=True, encoding="utf-8")
    if run.returncode != 0 or run.stderr:
        yield "doxygen says:\n" + run.stderr
        return
    pages = [page for file in sorted(output.glob("xml/*.xml")) for page in ElementTree.parse(file).iter("compounddef")]
    for page in pages:
        if page.get("prot") != "private":
            yield from page_faults(page)
    macros = {text(member, "name") for page in pages for member in page.iterfind(".//memberdef[@kind='define']")}
    if macros != MACROS:
        yield f"the macros listed are {sorted(macros)}, not {sorted(MACROS)}"


if __name__ == "__main__":
    if not shutil.which("doxygen"):
        print("SKIPPED: the reference needs doxygen")
        sys.exit(SKIPPED)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit("\n".join(faults(Path(sys.argv[1]), Path(folder))) or None)
