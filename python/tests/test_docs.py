import re
from pathlib import Path

from support import ROOT, run_python


def test_the_examples_of_the_reference_run_in_order(tmp_path: Path) -> None:
    blocks = re.findall(r"^```python\n(.*?)^```$", (ROOT / "docs/python.md").read_text("utf-8"), re.M | re.S)

    done = run_python("import os, sys\nos.chdir(sys.argv[1])\n" + "\n".join(blocks), tmp_path)

    assert len(blocks) >= 6
    assert (done.returncode, done.stderr) == (0, "")
