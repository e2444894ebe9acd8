"""What the map draws, and how it moves."""

from fixture import PageTest


class Map(PageTest):
    def test_the_map_draws_tiles_and_moves_and_picks_entities(self) -> None:
        self.show("cave", "turn=3")
        self.assertEqual(self.hues_in(0, 0), {"wall"})
        self.assertIn("green", self.hues_in(2, 2))
        self.assertEqual(self.hues_in(1, 2), {"floor"})
        self.go(7)
        self.assertEqual(self.hues_in(6, 2) & {"red", "green"}, {"red"})
        self.assertIn("yellow", self.hues_in(13, 5))
        self.assertEqual(self.pointed_at(7, 2), "(7, 2) · '.' · orc #2")
        self.click_cell(7, 2)
        self.browser.click("#variables .row", "hunts")
        self.browser.click("#whole .link", "hero #1")
        self.assertEqual(self.browser.text("#who"), "@ hero #1")

    def test_the_readout_under_a_resting_pointer_keeps_up_with_the_turn(self) -> None:
        self.show("brawl", "turn=4")
        self.assertEqual(self.pointed_at(17, 17), "(17, 17) · '.' · hero #1 (prone), potion #5")
        self.browser.press("End")
        self.assert_shows("#pointed", "(17, 17) · '#' · potion #5")

    def test_the_dead_are_marked_only_in_the_turn_and_the_cave_of_their_death(self) -> None:
        for address, cell, is_marked in [
            ("5&id=2", (16, 17), True),
            ("8&id=2", (16, 17), False),
            ("6&id=4", (15, 3), False),
        ]:
            self.show("brawl", f"turn={address}")
            self.assertEqual("accent" in self.hues_in(*cell, inset=-4), is_marked, address)

    def test_stairs_draw_no_arrow(self) -> None:
        self.show("brawl", "turn=6")
        self.assertNotIn("moved", self.browser.text("#legend"))
        self.browser.press("ArrowRight")
        self.assertIn("moved", self.browser.text("#legend"))

    def test_the_prone_and_the_shoved_are_framed_whether_or_not_they_meant_to_move(self) -> None:
        for turn, cell, mark, hue in [
            (2, (18, 17), "prone", "orange"),
            (4, (17, 17), "prone", "orange"),
            (3, (16, 17), "forced", "red"),
        ]:
            self.show("brawl", f"turn={turn}&id=0")
            self.assertEqual(self.hues_in(*cell, inset=-1) & {"orange", "red", "yellow"}, {hue})
            self.assertIn(mark, self.browser.text("#legend"))
            self.assertNotIn("blocked", self.browser.text("#legend"))

    def test_a_shared_cell_is_marked_and_a_click_picks_what_shows_first(self) -> None:
        self.show("brawl", "turn=3&id=4")
        self.assertIn("purple", self.hues_in(17, 17, inset=0))
        self.assertNotIn("purple", self.hues_in(16, 17, inset=0))
        for name in ("hero", "potion", "hero"):
            self.click_cell(17, 17)
            self.assert_shows("#who h2", name)

    def test_a_corner_that_was_zoomed_into_stays_until_another_entity_is_chosen(self) -> None:
        self.show("brawl", "turn=1")
        while (size := self.browser.run("map.camera.size")) < 40:
            self.browser.send_wheel(self.on_cell(1, 1), -100)
            self.browser.wait_until(f"map.camera.size > {size}")
        corner = self.on_cell(1, 1)
        self.browser.press("ArrowRight")
        self.assertEqual(self.on_cell(1, 1), corner)
        self.browser.click("#list .row", "ram")
        self.assertRegex(self.pointed_at(18, 17), "ram #2")

    def test_a_body_is_drawn_and_picked_on_each_of_its_cells(self) -> None:
        self.show("keep", "turn=1")
        cells = [(5, 2), (6, 2), (5, 3), (6, 3)]
        hue = self.browser.run("lookOf(8).hue")
        self.assertEqual([hue in self.hues_in(*cell) for cell in cells], [True, False, True, True])
        self.assertEqual(["ogre" in self.pointed_at(*cell) for cell in cells], [True, False, True, True])
