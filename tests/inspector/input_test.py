"""Keys, the focus, selecting and copying."""

from fixture import PageTest

FOCUSED = "document.activeElement"


class Input(PageTest):
    in_firefox_too = True

    def test_keys_slider_plot_and_play_move_through_the_turns(self) -> None:
        self.show("cave", "turn=3")
        for keys, turn in [
            ("ArrowRight", 4),
            ("]", 8),
            ("[", 1),
            ("ArrowRight Shift", 11),
            ("ArrowLeft", 10),
            ("End", 14),
            ("ArrowRight", 14),
            ("Home", 0),
        ]:
            self.browser.press(*keys.split())
            self.assertEqual(self.turn, turn, keys)
        self.browser.click("#slider")
        self.assertEqual(self.browser.texts("#tally"), ["3 changes in turn 7"])
        self.browser.click("#plot", across=0.99)
        self.assertEqual(self.turn, 12)
        self.browser.press(" ")
        self.browser.wait_until("!view.playing")
        self.assertEqual((self.turn, self.browser.text("#play")), (14, "Play"))

    def copy_of(self, selector: str, holding: str) -> str:
        """Drags over it, copies, and pastes into the search box."""
        box = self.browser.box(selector, holding)
        start, middle, end = ((box["x"] + x, box["y"] + box["height"] / 2) for x in (1, 30, box["width"] - 1))
        self.browser.mouse(start, "down", middle, end, "up")
        self.browser.press("c", "Control")
        self.browser.press("/")
        self.browser.press("v", "Control")
        self.browser.press("Escape")
        return " ".join(self.browser.run("$('search').value").split())

    def test_values_and_rows_can_be_copied_without_following_them(self) -> None:
        self.show("cave", "turn=10&var=health")
        self.assertEqual(self.copy_of("#variables .value", "hero"), '"hero"')
        self.assertEqual(self.copy_of("#history .row", "16"), "8 16 −4 the orc's axe")
        self.assertEqual(self.copy_of("#life span", "Spawned"), "Spawned in turn 1.")
        self.assertEqual((self.turn, self.browser.text("#which h2")), (10, "health"))

    def test_a_turn_can_be_typed_during_play(self) -> None:
        self.show("crowd", "turn=100")
        self.browser.press(" ")
        self.browser.click("#turn", across=0.3)
        self.browser.type("25")
        self.assertEqual((self.browser.run("view.turn"), self.turn, self.browser.text("#play")), (25, 25, "Play"))

    def test_no_control_keeps_the_arrows_and_escape_leaves_any(self) -> None:
        self.show("tower", "turn=10")
        self.search("bat")
        for control in ("speed", "level", "turn", "search", "everyone", "slider"):
            turn = self.turn
            self.browser.run(f"$('{control}').focus()")
            self.browser.press("ArrowRight")
            self.assertEqual(self.turn, turn + 1, control)
            self.browser.run(f"$('{control}').focus()")
            self.browser.press("Escape")
            self.assertEqual(self.browser.run(f"{FOCUSED}.tagName"), "BODY", control)
        self.assertEqual(self.browser.run("['speed', 'level', 'search'].map((id) => $(id).value)"), ["8", "", "bat"])

    def test_tab_reaches_play_soon_and_then_every_row_in_sight(self) -> None:
        self.show("crowd", "turn=1")
        for _ in range(4):
            self.browser.send_key("Tab", ())
        self.assertEqual(self.browser.run(f"{FOCUSED}.id"), "play")
        living = self.browser.run("save.living(1)")
        self.browser.run(
            """window.met = [];
            $("list").addEventListener("keyup", ({ key, target }) => {
                const [row, list] = [target, $("list")].map((one) => one.getBoundingClientRect());
                const inSight = row.top > list.top - 1 && row.bottom < list.bottom + 1;
                if (key === "Tab" && inSight) met.push(Number(target.dataset.entity));
            });
            $("everyone").focus()"""
        )
        for held in [()] * 32 + [("Shift",)] * 28:
            self.browser.send_key("Tab", held)
        self.assertEqual(self.browser.run("met"), living[:32] + living[30:2:-1])
        for key in ("ArrowDown", "Enter"):
            self.browser.press(key)
        self.assertEqual(self.browser.run("view.entity"), living[4])
        for key in ("Escape", "Tab"):
            self.browser.press(key)
        self.assertEqual(self.browser.run(f"{FOCUSED}.closest('section').id"), "world")

    def test_brackets_work_with_altgr_and_shortcuts_are_left_to_the_browser(self) -> None:
        self.show("cave", "turn=3")
        for keys, turn in [("] Control Alt", 8), ("] Alt", 9), ("[ Control Alt", 8), ("ArrowRight Control", 8)]:
            self.browser.press(*keys.split())
            self.assertEqual(self.turn, turn, keys)
