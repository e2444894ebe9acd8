"""What the tests share. run.py sets the programs, the folder of saves and the browser."""

import json
import subprocess
import unittest
from pathlib import Path

from browser import Browser, Point
from chromium import Chromium


class CommandTest(unittest.TestCase):
    maxDiff = None
    yore: Path
    saves: Path
    folder: Path

    def view(self, *arguments: Path | str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        return subprocess.run([self.yore, "view", *arguments], capture_output=True, check=False, input=given)


class PageTest(CommandTest):
    in_firefox_too = False
    browser: Browser

    def setUp(self) -> None:
        self.browser.resize(1100, 700)  # Without a graphics card, each pixel costs.

    def tearDown(self) -> None:
        problems, self.browser.problems = self.browser.problems, []
        self.assertEqual(problems, [])

    @property
    def chromium(self) -> Chromium:
        assert isinstance(self.browser, Chromium)
        return self.browser

    def show(self, names: str, fragment: str = "") -> None:
        """Opens the page of a save, or of two whose names have a space between them."""
        page = self.folder / f"{names}.html"
        if not page.exists():
            self.view(*(self.folder / f"{name}.yore" for name in names.split()), "-o", page).check_returncode()
        self.browser.open(page, fragment)

    def assert_shows(self, selector: str, *texts: str) -> None:
        self.assertEqual(self.browser.texts(selector), list(texts))

    @property
    def turn(self) -> int:
        return int(self.browser.run("$('turn').value"))

    def go(self, turn: int) -> None:
        self.browser.run("$('turn').focus()")
        self.browser.type(str(turn))
        self.browser.press("Enter")

    def search(self, query: str) -> list[str]:
        """The rows that it finds."""
        self.browser.run(f"$('search').value = {json.dumps(query)}; $('search').oninput()")
        self.browser.settle()
        return self.browser.texts("#list .row")

    def pick(self, menu: str, text: str) -> None:
        self.browser.run(
            f"""{{
            const menu = $({json.dumps(menu)});
            menu.value = [...menu.options].find((option) => option.text === {json.dumps(text)}).value;
            menu.dispatchEvent(new Event("change", {{ bubbles: true }}));
        }}"""
        )
        self.browser.settle()

    def hues_in(self, x: int, y: int, inset: int = 2, panel: str = "map") -> set[str]:
        """The theme's colours that are painted in a cell of the map."""
        hues = self.browser.run(
            f"""{{
            const {{ left, top, size }} = {panel}.camera;
            const side = Math.ceil(size - 2 * {inset});
            const corner = [left + {x} * size + {inset}, top + {y} * size + {inset}];
            const {{ data }} = {panel}.surface.context.getImageData(...corner, side, side);
            const found = new Set();
            for (let i = 0; i < data.length; i += 4)
                found.add("#" + [...data.slice(i, i + 3)].map((part) => part.toString(16).padStart(2, 0)).join(""));
            Object.keys(theme).filter((name) => found.has(theme[name]));
        }}"""
        )
        return set(hues)

    def on_cell(self, x: int, y: int, panel: str = "map") -> Point:
        box = self.browser.run(f"({{ ...{panel}.surface.canvas.getBoundingClientRect().toJSON(), ...{panel}.camera }})")
        return box["x"] + box["left"] + (x + 0.5) * box["size"], box["y"] + box["top"] + (y + 0.5) * box["size"]

    def pointed_at(self, x: int, y: int) -> str:
        self.browser.mouse(self.on_cell(x, y))
        return self.browser.text("#pointed")

    def click_cell(self, x: int, y: int) -> None:
        self.browser.mouse(self.on_cell(x, y), "down", "up")

    def reload(self) -> None:
        """Once the address has caught up with the view."""
        self.browser.wait_until("location.hash === addressOfView()")
        self.browser.reload()
