"""Two runs in one page."""

from fixture import PageTest


class Compare(PageTest):
    def test_it_opens_where_they_part_on_what_differs(self) -> None:
        self.show("brawl rematch")
        self.assertEqual((self.turn, self.browser.text("#runs span")), (4, "They part at turn 4"))
        self.assert_shows(
            "#differences .row", "Entity Variable A: brawl.yore B: rematch.yore", "@ hero #1 health 19 15"
        )
        self.assertIn("differs", self.browser.text("#legend"))
        self.assert_shows("#variables .chosen", "health 19")
        self.browser.click("#runs button", "B:")
        self.assert_shows("#variables .chosen", "health 15")
        self.reload()
        self.assert_shows("#variables .chosen", "health 15")
        self.browser.press("a")
        self.assert_shows("#variables .chosen", "health 19")

    def test_any_turn_can_be_compared(self) -> None:
        self.show("brawl rematch", "turn=3")
        self.assert_shows("#differences", "No value differs in this turn.")
        self.browser.press("End")
        self.assertEqual(
            self.browser.texts("#differences .row")[1:],
            ["◇ global #0 tiles (3, 3) is '.' (3, 3) is '~'", "@ hero #1 health 19 15", "• #6 absent alive"],
        )

    def test_runs_that_agree_or_have_ended_say_so(self) -> None:
        self.show("cave turns")
        self.assertEqual((self.turn, self.browser.text("#runs span")), (10, "The same from turn 9 to 10"))
        self.show("cave aged", "turn=5")
        self.assert_shows("#runs span", "No turn is known whole in both")
        self.assertIn("What was pruned in either run is not compared.", self.browser.texts("#differences .row"))
        self.show("cave brawl", "turn=12")
        self.assert_shows("#differences", "B ends at turn 8.")
