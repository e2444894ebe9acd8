"""Every C++ block in the docs comes from an example that is built, every relative link leads somewhere, and the
README links to every page.

usage: docs_test.py SOURCE_ROOT
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

FENCE = re.compile(r"^ *```(\S*)\n(.*?)^ *```$", re.M | re.S)
MARK = re.compile(r"<!-- example: (\S+) -->\n\Z")
LINK = re.compile(r"\]\(([^)\s]+)\)")


def unindented(text: str) -> str:
    return "".join(f"\n{line.strip()}" for line in text.splitlines()) + "\n"


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def is_built(example: Path) -> bool:
    listing = example.with_name("meson.build").read_text("utf-8")
    return f"'{example.stem}'" in listing or f"'{example.name}'" in listing


def block_faults(text: str, examples: Path) -> Iterator[str]:
    for block in FENCE.finditer(text):
        if block[1] not in ("cpp", "c++"):
            continue
        where = "the block at line " + str(text.count("\n", 0, block.start()) + 1)
        mark = MARK.search(text, 0, block.start())
        if not mark:
            yield f"{where} needs <!-- example: NAME.cpp --> on the line before it"
        elif not (example := examples / mark[1]).is_file():
            yield f"{where} names {mark[1]}, which is not in docs/examples"
        elif not is_built(example):
            yield f"{where} names {mark[1]}, which the meson.build beside it does not list"
        elif unindented(block[2]) not in unindented(example.read_text("utf-8")):
            yield f"{where} is not in {mark[1]}, line for line"


def link_faults(text: str, page: Path) -> Iterator[str]:
    for link in LINK.findall(re.sub(r"`[^`\n]*`", "", FENCE.sub("", text))):
        if re.match(r"[a-z]+:", link):
            continue
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists():
            yield f"the link to {link} names no file"
        elif anchor and target.suffix == ".md" and anchor not in anchors(target):
            yield f"the link to {link} names no heading"


def faults(root: Path) -> Iterator[str]:
    for page in sorted([*root.glob("*.md"), *root.glob("docs/*.md")]):
        text = page.read_text("utf-8")
        for fault in (*block_faults(text, root / "docs/examples"), *link_faults(text, page)):
            yield f"{page.relative_to(root)}: {fault}"
    listed = LINK.findall((root / "README.md").read_text("utf-8"))
    for page in sorted(root.glob("docs/*.md")):
        if f"docs/{page.name}" not in listed:
            yield f"README.md: add docs/{page.name} to the list under Docs"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
