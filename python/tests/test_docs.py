import re
from pathlib import Path

import pytest
from support import ROOT, run_python


def examples_of(page: str) -> list[str]:
    return re.findall(r"^```python\n(.*?)^```$", (ROOT / "docs" / page).read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page, least", [("python.md", 6), ("python-games.md", 5), ("from-tcod-ecs.md", 1)])
def test_the_examples_of_a_page_run_in_order(page: str, least: int, tmp_path: Path) -> None:
    blocks = examples_of(page)

    done = run_python("import os, sys\nos.chdir(sys.argv[1])\n" + "\n".join(blocks), tmp_path)

    assert len(blocks) >= least
    assert (done.returncode, done.stderr) == (0, "")
