"""Joins page.html with its styles and scripts, as a C++ source file.

Usage: embed.py OUTPUT PAGE [the files that PAGE links to]
"""

import base64
import hashlib
import re
import sys
from pathlib import Path


def inline(page: str, link: str, element: str, sources: dict[str, Path]) -> tuple[str, str]:
    """Puts all the linked files in one element. Returns the page, and that element's hash for the policy."""
    text = "".join(sources[name].read_text(encoding="utf-8") for name in re.findall(link, page))
    if re.search(f"</{element}|<!--", text, re.IGNORECASE):
        sys.exit(f"a {element} of the inspector holds text that would end its element")
    before, *_, after = re.split(link, page)
    digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return f"{before}<{element}>{text}</{element}>\n{after}", f"{element}-src 'sha256-{digest}'"


def definition(name: str, text: str) -> str:
    """As characters, since compilers limit the length of a string literal."""
    items = ",".join(f"'\\x{byte:x}'" for byte in text.encode())
    return (
        f"constexpr char {name}_bytes[] = {{{items}}};  // NOLINT\n"
        f"const std::string_view {name}{{{name}_bytes, sizeof {name}_bytes}};\n"
    )


def main(output: str, page_path: str, *paths: str) -> None:
    sources = {Path(path).relative_to(Path(page_path).parent).as_posix(): Path(path) for path in paths}
    page = Path(page_path).read_text(encoding="utf-8")
    page, styles = inline(page, r'<link rel="stylesheet" href="(.+?)">\n', "style", sources)
    page, scripts = inline(page, r'<script src="(.+?)"></script>\n', "script", sources)
    policy = f"default-src 'none'; connect-src 'self'; img-src data:; {styles}; {scripts}"
    before, after = page.replace("@POLICY@", policy).split("@SAVE@")
    Path(output).write_text(
        '#include "inspector/export/page.hpp"\n\nnamespace yore::cli {\n'
        + definition("page_before_save", before)
        + definition("page_after_save", after)
        + "}\n",
        encoding="utf-8",
    )


main(*sys.argv[1:])
