"""Who did what, and what belongs to whom."""

from fixture import PageTest


class Causes(PageTest):
    def test_causes_come_in_their_order_with_a_link_to_who_is_responsible(self) -> None:
        self.show("brawl", "turn=4&var=gold")
        self.assertEqual(
            self.browser.run("causesIn(4).map((cause) => [cause.text, cause.by ?? 0])"),
            [["", 0], ["trip", 2], ["hit", 1], ["bite", 3], ["death", 0]],
        )
        self.assertEqual(
            self.browser.texts("#changes h3")[:3], ["No cause given 2", "trip, by ram #2 1", "hit, by hero #1 2"]
        )
        self.browser.click("#changes h3 .link", "ram")
        self.assert_shows("#who", "q ram #2")
        self.show("brawl", "turn=4&id=1&var=health")
        self.browser.click("#history .link", "rat #3")
        self.assert_shows("#who", "r rat #3 dead")

    def test_a_turn_opens_at_the_cause_of_the_open_value_or_of_the_death(self) -> None:
        for address, cause in [("id=1&var=health", "bite"), ("id=3&var=health", "death")]:
            self.show("brawl", f"turn=4&{address}")
            heading, panel = self.browser.box("#changes h3", cause), self.browser.box("#changes")
            self.assertTrue(panel["top"] - 1 <= heading["top"] < heading["bottom"] <= panel["bottom"], cause)

    def test_a_click_on_a_row_moves_no_row(self) -> None:
        self.browser.resize(1100, 1000)
        self.show("brawl", "turn=4&var=gold")
        before = self.browser.texts("#changes .row"), self.browser.box("#changes .row", "You hit")
        self.browser.click("#changes .row", "You hit")
        self.assert_shows("#who", "◇ global #0")
        self.assertEqual((self.browser.texts("#changes .row"), self.browser.box("#changes .chosen")), before)
        self.show("brawl", "turn=2&id=1&var=outcome")
        box = self.browser.box("#history .row", "prone")
        self.browser.click("#history .row", "prone", across=0.1)
        self.assertEqual((self.turn, self.browser.box("#history .chosen")), (4, box))

    def test_each_change_within_a_turn_can_be_opened(self) -> None:
        self.show("brawl", "id=0&var=message")
        self.browser.click("#history .row", "You hit", across=0.3)
        for _ in range(2):
            self.assert_shows("#whole", 'text: "You hit the rat." loudness: 0')
            self.assertIn("You hit", self.browser.text("#history .chosen"))
            self.assertIn("You hit", self.browser.text("#variables .chosen"))
            self.reload()
        for key, text in [("]", "bites"), ("]", "dies"), ("[", "bites")]:
            self.browser.press(key)
            self.assertIn(text, self.browser.text("#whole"))

    def test_an_entity_shows_what_it_holds_as_a_tree_and_what_points_at_it(self) -> None:
        self.browser.resize(1100, 1000)
        self.show("keep")
        self.assert_shows(
            "#links .row",
            *["Holds 4", "p pack #4 inside", "└ p purse #6 inside", "└ c coin #7 inside", "s sword #5 inside"],
            *["Pointed at by 2", "◇ global #0 player", "o ogre #8 target"],
        )
        pack, purse, coin, sword = (self.browser.box(f"#links [data-entity='{id}'] .glyph")["x"] for id in (4, 6, 7, 5))
        self.assertTrue(sword == pack < purse < coin)
        self.browser.click("#links .row", "coin")
        self.assertEqual(
            [self.browser.text(part) for part in ("#who", "#links")], ["c coin #7", "Nothing points at it."]
        )
        self.assert_shows("#level :checked", "Follow: attic #2")
