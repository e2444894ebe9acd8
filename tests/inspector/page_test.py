"""The panels that tell what happened."""

from fixture import PageTest


class Panels(PageTest):
    def test_it_opens_offline_at_the_cursor_with_the_player_chosen(self) -> None:
        self.show("cave")
        self.assertEqual(len(self.chromium.requests), 1)
        self.assertRegex(
            self.browser.text("#summary"), "^cave, version 3 · 14 turns · 3 entities · .* seed 18446744073709551615$"
        )
        self.assertEqual((self.turn, self.browser.text("#when")), (10, "of 14 · saved here"))
        self.assertEqual(self.browser.text("#who"), "@ hero #1")
        self.assertEqual(
            self.browser.texts("#variables .row"),
            [
                "glyph '@'",
                "health 8",
                'name "hero"',
                "outcome forced from (6, 2) to (6, 3) by orc #2: displaced",
                "player set",
                "position (6, 3)",
            ],
        )

    def test_a_death_ahead_of_the_cursor_is_traced_to_its_cause(self) -> None:
        self.show("cave")
        self.assertEqual(self.browser.text("#life"), "Spawned in turn 1. Destroyed in turn 12: death.")
        self.browser.click("#life .link", "turn 12")
        self.assertEqual((self.browser.text("#who"), self.browser.text("#when")), ("@ hero #1 dead", "of 14 · undone"))
        self.assertEqual(
            self.browser.texts("#history .row")[:3],
            ["12 erased death", "12 0 −4 the orc's axe", "11 4 −4 the orc's axe"],
        )
        self.assertEqual(
            self.browser.texts("#changes .row"),
            ["the orc's axe 1", "@ hero #1 health 4 → 0 −4", "death 1", "@ hero #1 destroyed"],
        )
        self.browser.click("#history .row", "16")
        self.assertEqual(self.turn, 8)

    def test_the_dead_and_unborn_are_listed_on_request(self) -> None:
        self.show("cave", "turn=2")
        self.assertEqual(self.browser.texts("#list .row"), ["◇ global #0", "@ hero #1", "o orc #2"])
        self.browser.click("#everyone")
        self.assertEqual(self.browser.texts("#list .row")[3:], ["r rat unborn #3"])

    def test_space_lists_the_largest_variable_first(self) -> None:
        self.show("tower")
        self.browser.click("[data-tab=space]")
        self.assertRegex(self.browser.texts("#space .row")[1], r"^floors list<Floor> 1,000 [\d.]+ kB 9\d\.\d%$")
        self.assertRegex(self.browser.text("#tally"), r"^[\d.]+ kB of values$")
        self.assertRegex(self.browser.text("#space .note"), "values alone.* The file, of .* also holds the entity")

    def test_pruned_turns_show_as_pruned(self) -> None:
        self.show("turns", "turn=8&id=1&var=health")
        self.assertEqual(self.browser.text("#when"), "of 14 · pruned")
        self.assertIn("health pruned", self.browser.texts("#variables .row"))
        self.assertEqual(
            self.browser.texts("#history .row")[-2:], ["≤9 12 set in a pruned turn", "pruned before turn 9"]
        )
        self.assertRegex(self.browser.text("#changes"), "^Pruned in this turn")
        self.go(5)
        self.assertRegex(self.browser.text("#notice"), "^Pruned here: position")
        self.go(9)
        self.assertIn("health 12", self.browser.texts("#variables .row"))
        self.assertEqual(self.browser.text("#notice"), "")

    def test_one_pruned_variable_leaves_the_others_known(self) -> None:
        self.show("last", "turn=9")
        self.assertLessEqual({"health pruned", "position (6, 3)"}, set(self.browser.texts("#variables .row")))
        self.assertEqual(
            self.browser.texts("#history .row"),
            ["11 4 −4 the orc's axe", "10 8 the orc's axe", "pruned before turn 10"],
        )

    def test_an_empty_world_opens_in_either_theme(self) -> None:
        paper = "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] > 128 ? 'light' : 'dark'"
        for scheme, other in [("dark", "light"), ("light", "dark")]:
            self.chromium.prefer(scheme)
            self.show("empty")
            self.assertEqual(
                (self.browser.text("#changes"), self.browser.run(paper)), ("Nothing changed in this turn.", scheme)
            )
            self.browser.click("#theme")
            self.assertEqual(self.browser.run(paper), other)

    def test_the_track_spans_the_known_turns(self) -> None:
        self.show("aged")
        self.assertEqual(self.browser.run("[$('slider').min, $('slider').max]"), ["700", "900"])
        self.browser.press("Home")
        self.assertEqual((self.turn, self.browser.text("#when")), (700, "of 900"))
        self.assertIn("position (7, 0)", self.browser.texts("#variables .row"))

    def test_either_half_of_a_bar_of_the_track_goes_to_its_turn(self) -> None:
        self.show("cave")
        # Turn 13 changed nothing, so the last bar is that of turn 12.
        left, right = self.browser.run(
            """{
            const { context, width, height } = timeline.track.surface;
            const { data } = context.getImageData(0, height - 15, width, 1);
            const filled = Array.from({ length: width }, (_, x) => data[4 * x + 3] > 0);
            const right = filled.lastIndexOf(true);
            [filled.lastIndexOf(false, right) + 1, right];
        }"""
        )
        box = self.browser.box("#slider")
        for x in (left + 3, right - 3):
            self.browser.press("Home")
            self.browser.mouse((box["x"] + x, box["y"] + 10), "down", "up")
            self.assertEqual(self.turn, 12)
