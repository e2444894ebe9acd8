"""Plays the starter game in Chromium. usage: starter_test.py FOLDER, which holds its Emscripten build."""

import sys
import tempfile
import unittest
from pathlib import Path

from chromium import Chromium

PAGE = Path(sys.argv[1]).resolve() / "index.html"


class Starter(unittest.TestCase):
    def setUp(self) -> None:
        profile = self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        self.browser = Chromium(profile)
        self.addCleanup(self.browser.close)
        self.load()

    def load(self) -> None:
        self.browser.open(PAGE)
        for _ in range(1000):
            if self.browser.text("#screen") or self.browser.text("#notice"):
                return
            self.browser.settle()
        self.fail(f"the game did not start: {self.browser.problems}")

    def play(self, keys: str, top_row: str, status: str) -> None:
        for key in keys:
            self.browser.press(key)
        self.assertEqual(self.browser.problems, [])
        self.assertEqual(self.browser.text("#notice"), "")
        screen = self.browser.text("#screen")
        self.assertTrue(screen.startswith(top_row) and screen.endswith(status), screen)

    def test_the_game_and_its_redo_survive_a_reload(self) -> None:
        self.play("", "@.$......", "turn 1, health 5")
        self.play("dduw", ".@$......", "turn 2, health 5")
        self.load()
        self.play("", ".@$......", "turn 2, health 5")
        self.play("ra", ".@.......", "turn 4, health 5")
        self.load()
        self.play("", ".@.......", "turn 4, health 5")

    def test_a_save_that_cannot_be_read_is_reported_and_left_alone(self) -> None:
        self.browser.run("localStorage['coins.yore'] = 'a shopping list, and no save'")
        self.load()
        self.browser.press("d")
        self.assertIn("coins.yore", self.browser.text("#notice"))
        self.assertEqual(self.browser.run("localStorage['coins.yore']"), "a shopping list, and no save")

    def test_the_player_is_told_while_the_storage_is_full(self) -> None:
        self.browser.run(
            "localStorage.full = '';"
            "for (let n = 1 << 23; n; n >>= 1) try { localStorage.full += 'x'.repeat(n); } catch {}"
        )
        self.browser.press("d")
        self.assertIn("would not keep the save", self.browser.text("#notice"))
        self.browser.run("delete localStorage.full")
        self.browser.problems.clear()
        self.play("d", "..@......", "turn 3, health 5")
        self.load()
        self.play("", "..@......", "turn 3, health 5")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1], verbosity=2)
