"""The page beside a running game."""

import tempfile
from pathlib import Path

from fixture import PageTest
from processes import Game, running_game, running_server

# All that the page knows, by the paths on which it keeps what it has worked out.
EVERYTHING = """{
    const turns = Array.from({ length: save.facts.tip + 1 }, (_, turn) => [
        save.living(turn).map((entity) => [entity, save.variables.map((variable) => variable.at(entity, turn))]),
        causesIn(turn).map(({ text, changes }) => [text, changes.map((one) => one.variable.value(one.record))]),
        floorsAt(turn)
            .map(({ history }) => history.at(history.variable.recordAt(0, turn)).cells)
            .map((cells) => cells.reduce((sum, kind, at) => sum + kind * at)),
    ]);
    const plotted = Series.of(save.byKey.get("health (i32)"), 1).buckets;
    JSON.stringify([save.ids, save.rests, save.logs.map((log) => log.bytes), plotted, turns]);
}"""


class Follow(PageTest):
    in_firefox_too = True

    def setUp(self) -> None:
        super().setUp()
        self.file = Path(self.enterContext(tempfile.TemporaryDirectory())) / "run.yore"
        self.address, _ = self.enterContext(running_server(self.yore, self.file, "--follow"))
        self.addCleanup(self.browser.navigate, "about:blank")

    def start_game(self) -> Game:
        return self.enterContext(running_game(self.saves, self.file))

    def wait_for_game(self, cursor: int, tip: int, steps: int | None = None) -> None:
        """`steps` tells a turn from the one that it replaced."""
        counted = "true" if steps is None else f"save.byKey.get('steps (i32)').at(1, {tip}) === {steps}"
        self.browser.wait_until(f"save?.facts.cursor === {cursor} && save.facts.tip === {tip} && {counted}")

    def test_it_waits_for_the_game_and_goes_along_with_it(self) -> None:
        self.browser.open(self.address)
        self.browser.wait_until("$('status').innerText.includes('does not exist. Waiting for the game')")
        play = self.start_game()
        for commands, cursor, tip in [("step step step", 3, 3), ("undo", 2, 3), ("redo", 3, 3), ("step", 4, 4)]:
            play(*commands.split())
            self.wait_for_game(cursor, tip)
            self.assertEqual(self.turn, cursor)
            self.assertIn(f"steps {cursor}", self.browser.texts("#variables .row"))
        self.assert_shows("#status", "")
        self.reload()
        self.wait_for_game(play("step"), 5)
        self.assertEqual(self.turn, 5)

    def test_it_stays_where_the_reader_is_through_undo_compaction_and_a_restart(self) -> None:
        with running_game(self.saves, self.file) as play:
            play(*["step"] * 6)
            self.browser.open(self.address, "id=1&var=steps")
            self.wait_for_game(6, 6)
            self.browser.run("window.first = save, 0")
            self.go(3)
            play("undo", "undo", "undo")
            self.wait_for_game(3, 6)
            self.wait_for_game(play("step"), 4, steps=7)
            self.assertEqual(self.turn, 3)
            first_file = self.file.stat().st_ino
            while self.file.stat().st_ino == first_file:
                tip = play("step")
                self.wait_for_game(tip, tip)
        self.wait_for_game(self.start_game()("step"), tip + 1, steps=1)
        self.assertEqual((self.turn, self.browser.text("#variables .chosen")), (3, "steps 3"))
        self.assertTrue(self.browser.run("save === first"), "the save was sent again")
        self.browser.click("#live")
        self.assertEqual(self.turn, tip + 1)

    def test_a_history_that_is_being_read_holds_still(self) -> None:
        play = self.start_game()
        play(*["step"] * 40)
        self.browser.open(self.address, "turn=20&id=1&var=steps")
        self.wait_for_game(40, 40)
        before = self.browser.box("#history .chosen")
        self.wait_for_game(play("step", "step"), 42)
        self.assertEqual(self.browser.box("#history .chosen"), before)

    def test_it_starts_over_with_a_new_run(self) -> None:
        play = self.start_game()
        self.browser.open(self.address)
        self.wait_for_game(play(*["step"] * 5), 5)
        self.go(3)
        self.wait_for_game(play("new", "step"), 1, steps=6)
        self.assertEqual(self.turn, 1)
        self.assertRegex(self.browser.text("#summary"), "^1 turn · 21 entities .* seed 2$")

    def test_its_turns_add_up_to_the_page_of_the_whole_save(self) -> None:
        play = self.start_game()
        play("step")
        self.browser.open(self.address)
        self.wait_for_game(1, 1)
        self.browser.run("window.first = save, 0")
        steps = 1
        for commands in ("step step step rest", "step", "undo undo undo step", "step rest step", "undo step step"):
            steps += commands.count("step")
            tip = play(*commands.split())
            self.wait_for_game(tip, tip, steps)
            followed = self.browser.run(EVERYTHING)
        self.assertTrue(self.browser.run("save === first"), "the save was sent again")
        self.view(self.file, "-o", self.file.with_suffix(".html")).check_returncode()
        self.browser.open(self.file.with_suffix(".html"))
        self.assertEqual(followed, self.browser.run(EVERYTHING))
