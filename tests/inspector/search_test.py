"""Finding entities."""

from fixture import PageTest


class Search(PageTest):
    def test_it_goes_by_text_id_variable_and_comparison(self) -> None:
        self.show("brawl", "turn=3")
        hero, ram, rat, troll = "@ hero #1", "q ram #2", "r rat #3", "T cave troll #4"
        for queries, found in [
            (["RAM", "#2", "lore", "health < 10 health>6", "position=16, 17", "position=(16, 17)", "health==9"], [ram]),
            (['name="rat"', "name = 'rat'", "name=“rat”", "elves", "hates=cats", 'hates="wood elves"'], [rat]),
            (["cave troll", '"cave troll"', "name=cave troll", "hit dice>3", '"hit dice"=4', "health>=30"], [troll]),
            (["abilities.luck=3", "明日", "health!=9 health>6 health<30"], [hero]),
        ]:
            for query in queries:
                self.assertEqual(self.search(query), found, query)

    def test_it_says_why_nothing_is_found(self) -> None:
        self.show("brawl", "turn=3")
        for query, why in [
            ("zzqx", "Nothing matches “zzqx” in turn 3."),
            ("helth<5", "No variable is named “helth”; did you mean “health”?"),
            ("health<five", "“five” is not a number."),
            ("name<5", "“name” is str, and < needs a number."),
            ("health<", "A comparison has a name and a value, as in health<5."),
            ("name=cave", "Nothing matches “name=cave” in turn 3."),
        ]:
            self.assertEqual((self.search(query), self.browser.text("#unmatched")), ([], why))

    def test_the_count_is_the_rows_and_a_name_comes_first(self) -> None:
        for turn, found in [(3, ["r rat #3", "q ram #2"]), (8, ["r rat dead #3", "◇ global #0"])]:
            self.show("brawl", f"turn={turn}")
            self.assert_shows("#count", str(len(self.browser.texts("#list .row"))))
            self.browser.type("/rat")
            self.assertEqual((self.browser.texts("#list .row"), self.browser.text("#count")), (found, "2 found"))
            self.browser.press("Enter")
            self.assert_shows("#who h2", "rat")

    def test_the_dead_do_not_match_on_what_they_once_had(self) -> None:
        for everyone in ("", "&everyone=1"):
            self.show("brawl", f"turn=4&id=3{everyone}")
            self.assertEqual(self.search("health<10"), ["q ram #2"])

    def test_results_start_at_their_top(self) -> None:
        self.show("crowd")
        self.browser.run("$('list').scrollTop = 5000")
        self.browser.settle()
        self.search("orc")
        self.assertEqual(self.browser.run("$('list').scrollTop"), 0)
        self.assertEqual(self.browser.box("#list .row")["y"], self.browser.box("#list")["y"])
