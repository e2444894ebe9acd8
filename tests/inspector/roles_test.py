"""What the map is drawn from: roles, levels and their grids."""

from fixture import PageTest


class Roles(PageTest):
    def test_what_the_map_is_drawn_from_can_be_changed(self) -> None:
        self.show("cave", "turn=7")
        self.pick("role-moves", "nothing")
        self.assertEqual(self.hues_in(6, 2) & {"red", "green"}, {"green"})
        self.pick("role-glyph", "name")
        self.assertEqual(self.browser.text("#who"), "h hero #1")

    def test_levels_follow_the_chosen_entity_and_grids_follow_their_edits(self) -> None:
        self.show("tower", "turn=499")
        self.assertEqual(self.pointed_at(5, 5), "(5, 5) · wall")
        self.pick("level", "level 1")
        self.assertEqual(self.pointed_at(5, 5), "(5, 5) · water · bat #2")
        for turn in [1000, 300, 999, 500, 41, 760]:
            self.go(turn)
            self.assertRegex(self.pointed_at(turn % 40, turn // 40), "water")
            self.assertRegex(self.pointed_at((turn + 1) % 40, (turn + 1) // 40), "floor")

    def test_places_may_be_two_variables_and_levels_entities(self) -> None:
        self.show("rooms", "turn=1&id=2")
        self.assertRegex(self.pointed_at(7, 1), "· 7 · #2$")
        self.browser.click("#list .row", "#4")
        self.assertRegex(self.pointed_at(8, 1), "· 8 · #4$")
        self.pick("level", "map #3")
        self.browser.click("#list .row", "global")
        self.assertIn("red", self.hues_in(8, 1, inset=-2))
        self.assertNotIn("red", self.hues_in(20, 1, inset=-2))
        self.browser.click("#list .row", "#4")
        self.browser.press("End")
        for _ in range(6):
            self.browser.press("+")
        self.assertIn("green", self.hues_in(98, 1))

    def test_levels_come_from_a_location(self) -> None:
        self.show("keep", "turn=2")
        self.assert_shows("#level option", "Follow: cellar #1", "cellar #1", "attic #2", "depth 3, #9")
        self.assertIn("position (1, 2) on cellar #1", self.browser.texts("#variables .row"))
        self.assertIn("red", self.hues_in(1, 2, inset=0))
        self.assert_shows("#notice", "")
        self.browser.press("End")
        self.assertEqual(self.pointed_at(4, 4), "(4, 4) · ',' · knight #3")
        self.assertNotIn("moved", self.browser.text("#legend"))
        self.browser.click("#list .row", "cellar")
        self.assertEqual(self.pointed_at(5, 2), "(5, 2) · '.' · ogre #8")

    def test_a_doubtful_guess_is_said_until_it_is_settled(self) -> None:
        self.show("floors")
        self.assert_shows(
            "#notice p",
            "Any of 6 grids could be this floor; terrain of #2 is drawn. Pick one above.",
            "Position is guessed to be here, but could be home. Settle it in “Drawn from…”.",
        )
        self.pick("role-position", "here")
        self.pick("grid", "terrain of #5")
        for _ in range(2):
            self.assertEqual((self.browser.text("#notice"), self.pointed_at(1, 1)), ("", "(1, 1) · 4 · #1"))
            self.reload()
