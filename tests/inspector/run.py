"""Runs the inspector's tests: run.py chromium|firefox|none YORE INSPECTOR-SAVES [PART-OF-A-NAME...]

Chromium runs all that need a browser, and Firefox those that are marked for it. saves/ tells what each save holds.
"""

import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

from chromium import Chromium
from firefox import Firefox
from fixture import CommandTest, PageTest

SKIPPED = 77


def each_test(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for item in suite:
        yield from each_test(item) if isinstance(item, unittest.TestSuite) else [item]


def suits(test: unittest.TestCase, browser: str) -> bool:
    if not isinstance(test, PageTest):
        return browser == "none" or not isinstance(test, CommandTest)
    return browser == "chromium" or (browser == "firefox" and test.in_firefox_too)


def main(browser: str, yore: str, saves: str, *names: str) -> int:
    kinds: dict[str, type[Chromium | Firefox]] = {"chromium": Chromium, "firefox": Firefox}
    if browser in kinds and kinds[browser].find() is None:
        print(f"SKIPPED: there is no {browser}; install it, or name it in {browser.upper()}")
        return SKIPPED
    found = each_test(unittest.defaultTestLoader.discover(str(Path(__file__).parent), "*_test.py"))
    tests = [test for test in found if suits(test, browser) and any(name in test.id() for name in names or [""])]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        CommandTest.yore, CommandTest.saves, CommandTest.folder = (
            Path(yore).resolve(),
            Path(saves).resolve(),
            Path(scratch),
        )
        subprocess.run([saves, scratch], check=True)
        if browser in kinds:
            PageTest.browser = kinds[browser](Path(scratch, "profile"))
        try:
            result = unittest.TextTestRunner(verbosity=2).run(unittest.TestSuite(tests))
        finally:
            if browser in kinds:
                PageTest.browser.close()
    return 0 if tests and result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
