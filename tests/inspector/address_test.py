"""The address names the view."""

from fixture import PageTest


class Address(PageTest):
    in_firefox_too = True

    def test_back_and_forward_retrace_the_links_that_were_followed(self) -> None:
        self.show("brawl", "turn=3&id=2")
        self.browser.click("#life .link", "turn 5")
        self.browser.click("#list .row", "hero")
        for direction, turn, who in [
            ("back", 5, "q ram #2 dead"),
            ("back", 3, "q ram #2"),
            ("forward", 5, "q ram #2 dead"),
        ]:
            left = self.browser.run("location.hash")
            self.browser.run(f"history.{direction}()")
            self.browser.wait_until(f"location.hash !== {left!r}")
            self.assertEqual((self.turn, self.browser.text("#who")), (turn, who))

    def test_it_moves_during_play_and_during_a_drag(self) -> None:
        self.show("crowd", "turn=1")
        self.browser.press(" ")
        self.browser.wait_until("view.playing && /turn=([4-9]|\\d\\d)/.test(location.hash)")
        start, end = (self.browser.point_in("#slider", across=across) for across in (0.3, 0.9))
        self.browser.mouse(start, "down", end, "up")
        turn = self.turn
        self.assertAlmostEqual(turn, 540, delta=5)
        self.assertIn(f"turn={turn}&", self.browser.run("location.hash"))
        self.browser.reload()
        self.assertEqual(self.turn, turn)

    def test_a_reload_keeps_all_that_was_chosen(self) -> None:
        self.show("tower", "turn=5")
        self.browser.click("#list .row", "bat")
        self.browser.click("#variables .row", "look")
        self.pick("role-glyph", "name")
        self.pick("level", "level 0")
        for button in ("#theme", "#zoom-in", "#space-tab", "#everyone"):
            self.browser.click(button)
        self.search("climber")
        state = """[...["who", "which", "list", "theme", "tally"].map((id) => $(id).innerText), $("everyone").checked,
            ...["turn", "level", "role-glyph", "search"].map((id) => $(id).value), map.camera.left]"""
        before = self.browser.run(state)
        self.reload()
        self.assertEqual(self.browser.run(state), before)
        self.assert_shows("#list .row", "c climber #1")

    def test_it_says_what_the_save_lacks(self) -> None:
        self.show("cave", "id=999")
        self.assertEqual(self.browser.texts("#who, #life"), ["• entity #999 absent", "This save has no entity #999."])
        self.show("cave", "turn=99&id=rat&var=helth")
        self.assert_shows(
            "#remark",
            "There is no turn 99; the last is shown. The address has id=rat, which is not a whole number. "
            "hero #1 never had “helth”.",
        )
