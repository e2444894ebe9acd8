"""What the tests do with a browser, whichever it is."""

import json
import os
import shutil
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar

# In seconds. Nothing waits this long unless it has failed.
PATIENCE = 120

Point = tuple[float, float]
Result = TypeVar("Result")
# A point to move the mouse to, or what its button does there.
MouseStep = Point | Literal["down", "up"]


def find_program(variable: str, *names: str) -> str | None:
    """The program that an environment variable names, or else the first of these on the PATH."""
    return next(filter(None, map(shutil.which, [os.environ[variable]] if variable in os.environ else names)), None)


def wait_for(condition: Callable[[], Result | None], what: str) -> Result:
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.01)
    return result


class Browser(ABC):
    """One tab. `problems` gathers its uncaught errors and all that its policy refused."""

    def __init__(self) -> None:
        self.problems: list[str] = []
        self.opened = 0

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def run(self, script: str) -> Any:  # noqa: ANN401
        """The value of a script, once any promise is kept."""

    @abstractmethod
    def navigate(self, url: str | None) -> None:
        """Returns once the page has loaded. None reloads it."""

    @abstractmethod
    def resize(self, width: int, height: int) -> None: ...

    @abstractmethod
    def send_mouse(self, steps: Sequence[MouseStep]) -> None: ...

    @abstractmethod
    def send_wheel(self, at: Point, pixels: int) -> None: ...

    @abstractmethod
    def send_key(self, key: str, held: Sequence[str]) -> None: ...

    @abstractmethod
    def screenshot(self) -> bytes: ...

    def settle(self) -> None:
        """Waits until the page has drawn what it was asked to, and again for any canvas that changed its size."""
        self.run("(async () => { for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame); })()")

    def wait_until(self, script: str) -> None:
        wait_for(lambda: self.run(f"Boolean({script})"), script)
        self.settle()

    def open(self, page: Path | str, fragment: str = "") -> None:
        """Loads it anew, which a change of fragment alone would not."""
        self.opened += 1
        self.navigate(f"{page if isinstance(page, str) else page.as_uri()}?{self.opened}#{fragment}")
        self.settle()

    def reload(self) -> None:
        self.navigate(None)
        self.settle()

    def texts(self, selector: str) -> list[str]:
        """What each match shows, with single spaces."""
        found = self.run(f"Array.from(document.querySelectorAll({json.dumps(selector)}), (one) => one.innerText)")
        return [" ".join(text.split()) for text in found]

    def text(self, selector: str) -> str:
        return self.texts(selector)[0]

    def box(self, selector: str, holding: str = "") -> dict[str, float]:
        """Where the first match that holds that text is."""
        box: dict[str, float] = self.run(
            f"[...document.querySelectorAll({json.dumps(selector)})]"
            f".find((one) => one.innerText.includes({json.dumps(holding)})).getBoundingClientRect().toJSON()"
        )
        return box

    def point_in(self, selector: str, holding: str = "", across: float = 0.5) -> Point:
        box = self.box(selector, holding)
        return box["x"] + box["width"] * across, box["y"] + box["height"] / 2

    def mouse(self, *steps: MouseStep) -> None:
        self.send_mouse(steps)
        self.settle()

    def click(self, selector: str, holding: str = "", across: float = 0.5) -> None:
        self.mouse(self.point_in(selector, holding, across), "down", "up")

    def press(self, key: str, *held: str) -> None:
        """Keys are named as in a KeyboardEvent."""
        self.send_key(key, held)
        self.settle()

    def type(self, text: str) -> None:
        for key in text:
            self.send_key(key, ())
        self.settle()
