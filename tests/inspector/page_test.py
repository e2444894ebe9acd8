"""Drives the page that `yore view` writes, in Chromium: page_test.py YORE INSPECTOR-SAVES

What each save holds is told in saves.cpp.
"""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from browser import Browser, find_chromium

SKIPPED = 77
MARKUP = "</script><!--<img src=x onerror=\"document.title='run'\">"


def view(*arguments, **options):
    return subprocess.run([yore, "view", *arguments], capture_output=True, check=False, **options)


def show(name, fragment=""):
    page = folder / f"{name}.html"
    if not page.exists():
        view(folder / f"{name}.yore", "-o", page).check_returncode()
    browser.open(page, fragment)


def go(turn):
    browser.run("document.getElementById('turn').select()")
    browser.type(str(turn))
    browser.run("document.activeElement.blur()")


def turn_shown():
    return int(browser.run("document.getElementById('slider').value"))


def pick(selector, text):
    browser.run(
        f"""{{
        const select = document.querySelector({selector!r});
        select.selectedIndex = [...select.options].findIndex((option) => option.text === {text!r});
        select.dispatchEvent(new Event("change"));
    }}"""
    )
    browser.settle()


def hues_in(x, y, inset=2):
    """The theme's colours that are painted in a cell of the map."""
    return set(
        browser.run(
            f"""{{
        const {{ left, top, size }} = map.camera;
        const side = Math.ceil(size - 2 * {inset});
        const corner = [left + {x} * size + {inset}, top + {y} * size + {inset}];
        const {{ data }} = map.surface.context.getImageData(...corner, side, side);
        const found = new Set();
        for (let i = 0; i < data.length; i += 4)
            found.add("#" + [...data.slice(i, i + 3)].map((part) => part.toString(16).padStart(2, 0)).join(""));
        Object.keys(theme).filter((name) => found.has(theme[name]));
    }}"""
        )
    )


def on_cell(x, y):
    box = browser.run("({ ...map.camera, ...(({ x, y }) => ({ x, y }))($('map').getBoundingClientRect()) })")
    return box["x"] + box["left"] + (x + 0.5) * box["size"], box["y"] + box["top"] + (y + 0.5) * box["size"]


def pointed_at(x, y):
    left, top = on_cell(x, y)
    browser.call("Input.dispatchMouseEvent", type="mouseMoved", x=left, y=top)
    browser.settle()
    return browser.text("#pointed")


class Page(unittest.TestCase):
    maxDiff = None

    def tearDown(self):
        problems, browser.problems = browser.problems, []
        self.assertEqual(problems, [])

    def test_it_opens_offline_at_the_cursor_with_the_player_chosen(self):
        show("cave")
        self.assertEqual(len(browser.requests), 1)
        self.assertRegex(
            browser.text("#summary"), "^cave, version 3 · 14 turns · 3 entities · .* seed 18446744073709551615$"
        )
        self.assertEqual((turn_shown(), browser.text("#when")), (10, "of 14 · saved here"))
        self.assertEqual(browser.text("#who"), "@ hero #1")
        self.assertEqual(
            browser.texts("#variables .row"),
            [
                "glyph '@'",
                "health 8",
                'name "hero"',
                "outcome forced to (6, 3) by orc #2: displaced",
                "player set",
                "position (6, 3)",
            ],
        )

    def test_a_death_ahead_of_the_cursor_is_traced_to_its_cause(self):
        show("cave")
        self.assertEqual(browser.text("#life"), "Spawned in turn 1. Destroyed in turn 12: death.")
        browser.click("#life button", "turn 12")
        self.assertEqual((browser.text("#who"), browser.text("#when")), ("@ hero #1 dead", "of 14 · undone"))
        self.assertEqual(
            browser.texts("#history .row")[:3], ["12 erased death", "12 0 −4 the orc's axe", "11 4 −4 the orc's axe"]
        )
        self.assertEqual(
            browser.texts("#changes .row"),
            ["the orc's axe 1", "@ hero #1 health 4 → 0 −4", "death 1", "@ hero #1 destroyed"],
        )
        browser.click("#history .row", "16")
        self.assertEqual(turn_shown(), 8)

    def test_keys_slider_plot_and_play_move_through_the_turns(self):
        show("cave", "turn=3")
        for key, shift, turn in [
            ("ArrowRight", False, 4),
            ("]", False, 8),
            ("[", False, 1),
            ("ArrowRight", True, 11),
            ("ArrowLeft", False, 10),
            ("End", False, 14),
            ("ArrowRight", False, 14),
            ("Home", False, 0),
        ]:
            browser.press(key, shift)
            self.assertEqual(turn_shown(), turn, key)
        browser.click("#slider")
        self.assertEqual(browser.texts("#tally"), ["3 changes in turn 7"])
        browser.click("#plot", across=0.99)
        self.assertEqual(turn_shown(), 12)
        browser.press(" ")
        browser.run("(async () => { while (view.playing) await new Promise(requestAnimationFrame); })()")
        browser.settle()
        self.assertEqual((turn_shown(), browser.text("#play")), (14, "Play"))

    def test_the_map_draws_tiles_and_moves_and_picks_entities(self):
        show("cave", "turn=3")
        self.assertEqual(hues_in(0, 0), {"wall"})
        self.assertIn("green", hues_in(2, 2))
        self.assertEqual(hues_in(1, 2), {"floor"})
        go(7)
        self.assertEqual(hues_in(6, 2) & {"red", "green"}, {"red"})
        self.assertIn("yellow", hues_in(13, 5))
        self.assertEqual(pointed_at(7, 2), "(7, 2) · '.' · orc #2")
        browser.click_at(*on_cell(7, 2))
        browser.click("#variables .row", "hunts")
        browser.click("#whole button", "hero #1")
        self.assertEqual(browser.text("#who"), "@ hero #1")

    def test_what_the_map_is_drawn_from_can_be_changed(self):
        show("cave", "turn=7")
        pick("[name=moves]", "nothing")
        self.assertEqual(hues_in(6, 2) & {"red", "green"}, {"green"})
        pick("[name=glyph]", "name")
        self.assertEqual(browser.text("#who"), "h hero #1")

    def test_search_goes_by_text_id_variable_and_comparison(self):
        show("cave", "turn=11")
        for query, found in [
            ("ORC", ["o orc #2"]),
            ("#3", ["r rat #3"]),
            ("hunts", ["o orc #2"]),
            ("health < 9 health>2", ["@ hero #1"]),
            ("position=12, 5", ["r rat #3"]),
            ("dragon", []),
        ]:
            browser.press("/")
            browser.type(query)
            self.assertEqual(browser.texts("#list .row"), found, query)
            browser.run("document.activeElement.blur()")

    def test_the_dead_and_unborn_are_listed_on_request(self):
        show("cave", "turn=2")
        self.assertEqual(browser.texts("#list .row"), ["◇ global #0", "@ hero #1", "o orc #2"])
        browser.click("#everyone")
        self.assertEqual(browser.texts("#list .row")[3:], ["r rat unborn #3"])

    def test_space_lists_the_largest_variable_first(self):
        show("tower")
        browser.click("[data-tab=space]")
        self.assertRegex(browser.texts("#space .row")[1], r"^floors list<Floor> 1,000 [\d.]+ kB 9\d\.\d%$")

    def test_pruned_turns_show_as_pruned(self):
        show("turns", "turn=8&id=1&var=health")
        self.assertEqual(browser.text("#when"), "of 14 · pruned")
        self.assertIn("health pruned", browser.texts("#variables .row"))
        self.assertEqual(browser.texts("#history .row")[-2:], ["≤9 12 set in a pruned turn", "pruned before turn 9"])
        self.assertRegex(browser.text("#changes"), "^Pruned in this turn")
        go(5)
        self.assertRegex(browser.text("#notice"), "^Pruned here: position")
        go(9)
        self.assertIn("health 12", browser.texts("#variables .row"))
        self.assertEqual(browser.text("#notice"), "")

    def test_one_pruned_variable_leaves_the_others_known(self):
        show("last", "turn=9")
        self.assertLessEqual({"health pruned", "position (6, 3)"}, set(browser.texts("#variables .row")))
        self.assertEqual(
            browser.texts("#history .row"), ["11 4 −4 the orc's axe", "10 8 the orc's axe", "pruned before turn 10"]
        )

    def test_levels_follow_the_chosen_entity_and_grids_follow_their_edits(self):
        show("tower", "turn=499")
        self.assertEqual(pointed_at(5, 5), "(5, 5) · wall")
        pick("#level", "level 1")
        self.assertEqual(pointed_at(5, 5), "(5, 5) · water · bat #2")
        for turn in [1000, 300, 999, 500, 41, 760]:
            go(turn)
            self.assertRegex(pointed_at(turn % 40, turn // 40), "water")
            self.assertRegex(pointed_at((turn + 1) % 40, (turn + 1) // 40), "floor")

    def test_places_may_be_two_variables_and_levels_entities(self):
        show("rooms", "turn=1&id=2")
        self.assertRegex(pointed_at(7, 1), "· 7 · #2$")
        browser.click("#list .row", "#4")
        self.assertRegex(pointed_at(8, 1), "· 8 · #4$")
        pick("#level", "map 3")
        browser.click("#list .row", "global")
        self.assertIn("red", hues_in(8, 1, inset=-2))
        self.assertNotIn("red", hues_in(20, 1, inset=-2))
        browser.click("#list .row", "#4")
        browser.press("End")
        for _ in range(6):
            browser.press("+")
        self.assertIn("green", hues_in(98, 1))

    def test_the_address_brings_a_view_back(self):
        show("cave", "turn=5")
        browser.click("#list .row", "rat")
        browser.click("#variables .row", "position")
        browser.run(
            "(async () => { while (!location.hash.includes('position')) await new Promise(requestAnimationFrame); })()"
        )
        show("cave", browser.run("location.hash.slice(1)"))
        self.assertEqual((turn_shown(), browser.text("#who"), browser.text("#which h2")), (5, "r rat #3", "position"))

    def test_values_are_exact_and_text_stays_text(self):
        show("odd")
        self.assertEqual(browser.run("[document.title, document.images.length]"), ["odd.yore · yore", 0])
        self.assertEqual([browser.text("#who h2"), browser.text("#changes h3 span")], [MARKUP, MARKUP])
        self.assertEqual(browser.text("#pointed"), "No variable looks like a position or a grid.")
        self.assertEqual(
            [row for row in browser.texts("#variables .row") if not row.startswith("name")],
            [
                f"{MARKUP} 1",
                '__proto__ {"__proto__": 1, "é": 2}',
                r"bytes \xff\x01",
                "debt -9223372036854775808",
                'either str("this")',
                "friends {1: global #0, 2: nobody, 3: #99}",
                "gold 18446744073709551615",
                "keys 0101",
                'loot {"a": [wall|water], "a": []}',
                "maybe none",
                "reals [0.1, -inf, nan, -0]",
                "rest 250ms",
                "tree {leaves: 1, boughs: [{leaves: 2, boughs: []}]}",
                "twin (i32) 7",
                'twin (str) "seven"',
            ],
        )
        names = browser.run("save.variables.map((variable) => variable.name)")
        for index, name in enumerate(names):
            browser.run(f"document.querySelector('#variables [data-variable=\"{index}\"]').click()")
            browser.settle()
            self.assertEqual(browser.text("#which h2"), name)

    def test_an_empty_world_opens_in_either_theme(self):
        paper = "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] > 128 ? 'light' : 'dark'"
        for scheme, other in [("dark", "light"), ("light", "dark")]:
            browser.prefer(scheme)
            show("empty")
            self.assertEqual((browser.text("#changes"), browser.run(paper)), ("Nothing changed in this turn.", scheme))
            browser.click("#theme")
            self.assertEqual(browser.run(paper), other)

    def test_the_command_pipes_and_harms_no_file(self):
        save, page = folder / "cave.yore", folder / "refused.html"
        before = save.read_bytes()
        self.assertRegex(view("-", "-o", "-", input=before).stdout, b"^<!doctype html>")
        for refused, cause in [
            (view(save, "-o", save), b"is the input"),
            (view(__file__, "-o", page), b"not a yore save"),
        ]:
            self.assertEqual(refused.returncode, 2)
            self.assertIn(cause, refused.stderr)
        self.assertEqual((save.read_bytes(), page.exists()), (before, False))


if __name__ == "__main__":
    if find_chromium() is None:
        print("skipped: no Chromium; install it, or name it in CHROMIUM")
        sys.exit(SKIPPED)
    yore, saves = (Path(argument).resolve() for argument in sys.argv[1:3])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        subprocess.run([saves, folder], check=True)
        browser = Browser(folder / "profile")
        try:
            browser.resize(1100, 700)  # Without a graphics card, each pixel costs.
            unittest.main(argv=sys.argv[:1] + sys.argv[3:], verbosity=2)
        finally:
            browser.close()
