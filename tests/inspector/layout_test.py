"""Narrow windows and phones."""

from fixture import PageTest


class Layout(PageTest):
    def assert_inside(self, selector: str, frame: str) -> None:
        cut = self.browser.run(
            f"""[...document.querySelectorAll({selector!r})].filter((one) => {{
                const [inner, outer] = [one, one.closest({frame!r})].map((it) => it.getBoundingClientRect());
                const [left, right] = [Math.max(outer.left, 0), Math.min(outer.right, innerWidth)];
                return inner.width > 0 && (inner.left < left || inner.right > right);
            }}).map((one) => one.outerHTML)"""
        )
        self.assertEqual(cut, [])

    def test_at_960_the_map_is_beside_its_panels(self) -> None:
        self.browser.resize(960, 700)
        self.show("keep")
        side, world, entity = (self.browser.box(panel) for panel in ("#entities", "#world", "#entity"))
        self.assertTrue(
            side["right"] < world["left"] < world["right"] < entity["left"] and world["top"] == entity["top"]
        )
        self.assertEqual(self.browser.run("document.documentElement.scrollHeight"), 700)
        self.assert_inside("button, select", "header, .panel, [popover]")

    def test_on_a_phone_the_roles_are_readable_and_the_wheel_scrolls(self) -> None:
        self.browser.resize(360, 700)
        self.show("keep")
        self.assert_inside("button, select", "header, .panel, [popover]")
        self.browser.click("#choose")
        self.assert_inside("#roles span, #roles select", "#roles")
        self.browser.press("Escape")
        self.browser.send_wheel(self.browser.point_in("#map"), 100)
        self.browser.wait_until("scrollY > 0")
        self.assertIsNone(self.browser.run("view.aim"))

    def test_a_pinch_zooms_around_the_fingers(self) -> None:
        self.browser.resize(360, 700)
        self.show("brawl")
        size = self.browser.run("map.camera.size")
        x, y = self.on_cell(12, 9)
        self.chromium.touch(*([(x - reach, y), (x + reach, y)] for reach in (20, 40, 60)))
        self.assertAlmostEqual(self.browser.run("map.camera.size"), 3 * size, delta=0.5)
        for now, before in zip(self.on_cell(12, 9), (x, y), strict=True):
            self.assertAlmostEqual(now, before, delta=3)
