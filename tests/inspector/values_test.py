"""Values are shown exactly and whole, or with a word on what is left out."""

from fixture import PageTest

MARKUP = "</script><!--<img src=x onerror=\"document.title='run'\">"


class Values(PageTest):
    def test_values_are_exact_and_text_stays_text(self) -> None:
        self.show("odd")
        self.assertEqual(self.browser.run("[document.title, document.images.length]"), ["odd.yore · yore", 0])
        self.assertEqual([self.browser.text("#who h2"), self.browser.text("#changes h3 span")], [MARKUP, MARKUP])
        self.assertEqual(self.browser.text("#no-map"), "No variable looks like a position or a grid.")
        self.assertEqual(
            [row for row in self.browser.texts("#variables .row") if not row.startswith("name")],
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
        names = self.browser.run("save.variables.map((variable) => variable.name)")
        for index, name in enumerate(names):
            self.browser.run(f"$('variables').children[{index}].click()")
            self.browser.settle()
            self.assertEqual(self.browser.text("#which h2"), name)

    def test_a_grid_shows_its_cells_and_those_that_changed(self) -> None:
        self.show("brawl", "turn=2&id=0&var=seen")
        self.assertLessEqual(
            {"seen 2 cells changed in a 38 × 22 grid", "tiles a 38 × 22 grid"},
            set(self.browser.texts("#variables .row")),
        )
        self.assertIn("(20, 12) became true (21, 12) became true", self.browser.text("#whole"))
        marked = ["accent" in self.hues_in(x, 12, inset=1, panel="details.preview") for x in (19, 20, 21, 22)]
        self.assertEqual(marked, [False, True, True, False])
        self.browser.click("#variables .row", "tiles")
        self.assertEqual(self.hues_in(0, 0, inset=1, panel="details.preview"), {"wall"})
        self.browser.mouse(self.on_cell(15, 5, panel="details.preview"))
        self.assert_shows("#cells-note", "(15, 5) · '.'")

    def test_a_grid_inside_a_value_is_shown_too(self) -> None:
        self.show("tower", "turn=45&id=0")
        self.assert_shows(
            "#variables .value",
            "(5, 1) became water in floors.1.ground; "
            '[{title: "cellar", ground: a 9 × 9 grid}, {title: "roof", ground: a 40 × 30 grid}]',
        )
        self.assert_shows("#cells-path :checked", "floors.1.ground")
        self.pick("cells-path", "floors.0.ground")
        self.assertEqual(self.hues_in(8, 8, inset=1, panel="details.preview"), {"wall"})

    def test_a_plot_has_distinct_labels_and_draws_what_changes(self) -> None:
        self.show("brawl", "var=gold")
        self.assertEqual(self.browser.run("$('plot').ariaLabel"), "From 10,010 to 10,043, over turns 1 to 8")
        self.assertEqual(
            self.browser.run("[[2e9, 2e9 + 5], [0.30001, 0.30002], [1e20, 3e20]].map((ends) => axisLabels(...ends))"),
            [["2B", "2.000000005B"], ["0.30001", "0.30002"], ["1E20", "3E20"]],
        )
        self.show("brawl", "var=abilities")
        self.assert_shows("#plot-key", "luck · unchanging: might, wits, grace, grit, charm")
        self.assertEqual(self.browser.run("$('plot').ariaLabel"), "From 1 to 8, over turns 1 to 8")

    def test_what_a_row_has_no_room_for_is_shown_whole(self) -> None:
        self.show("brawl", "turn=3&id=2&var=outcome")
        self.assert_shows(
            "#whole", "from: (17, 17) to: (18, 17) at: (16, 17) result: forced reason: displaced by: hero #1 → hero #1"
        )
        self.browser.mouse(self.browser.point_in("#variables .chosen .value"))
        self.assertEqual(
            self.browser.run("document.querySelector('#variables .chosen .value').title"),
            "forced from (17, 17) to (16, 17) by hero #1: displaced, aiming for (18, 17)",
        )
        self.show("brawl", "var=motto")
        self.assert_shows("#whole", "明日は明日の風が吹くと彼は言ったのでした")
        self.show("brawl", "var=saga")
        self.assertRegex(self.browser.text("#whole"), "^Only the first 50,000 characters are shown.* a{50000}…$")
