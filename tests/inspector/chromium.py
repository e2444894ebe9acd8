"""Headless Chromium, driven through the DevTools protocol on a pair of pipes."""

import base64
import fcntl
import json
import os
import select
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from browser import PATIENCE, Browser, MouseStep, Point, find_program

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-sync",
    "--disable-extensions",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
MODIFIERS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
# A key does what it does by default only if it comes with its code.
KEY_CODES = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36}
KEY_CODES |= {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}


class Chromium(Browser):
    """`requests` has the URLs that the page has asked for."""

    @staticmethod
    def find() -> str | None:
        return find_program("CHROMIUM", "chromium", "chromium-browser", "google-chrome")

    def __init__(self, profile: Path | str) -> None:
        super().__init__()
        (their_input, self.commands), (self.answers, their_output) = os.pipe(), os.pipe()

        def plumb() -> None:
            spare = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (their_input, their_output)]
            os.dup2(spare[0], 3)
            os.dup2(spare[1], 4)

        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            [str(self.find()), *FLAGS, *sandbox, f"--user-data-dir={profile}", "about:blank"],
            preexec_fn=plumb,
            close_fds=False,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        os.close(their_input)
        os.close(their_output)
        self.unread, self.sent, self.loaded = b"", 0, False
        self.pointer: Point = (0, 0)
        self.session: dict[str, Any] = {}
        self.requests: list[str] = []
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.resize(1440, 860)

    def close(self) -> None:
        os.close(self.commands)  # Chromium quits at the end of its input.
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            os.close(self.answers)

    def receive(self) -> dict[str, Any]:
        while b"\0" not in self.unread:
            ready = select.select([self.answers], [], [], PATIENCE)[0]
            more = os.read(self.answers, 1 << 20) if ready else b""
            if not more:
                raise RuntimeError("Chromium has quit or does not answer")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message: dict[str, Any] = json.loads(text)
        event, details = message.get("method"), message.get("params", {})
        if event == "Runtime.exceptionThrown":
            self.problems.append(details["exceptionDetails"]["exception"]["description"])
        elif event == "Log.entryAdded" and details["entry"]["level"] == "error":
            self.problems.append(details["entry"]["text"])
        elif event == "Network.requestWillBeSent":
            self.requests.append(details["request"]["url"])
        self.loaded |= event == "Page.loadEventFired"
        return message

    def call(self, method: str, **params: object) -> dict[str, Any]:
        self.sent += 1
        os.write(
            self.commands,
            json.dumps({"id": self.sent, "method": method, "params": params, **self.session}).encode() + b"\0",
        )
        while (answer := self.receive()).get("id") != self.sent:
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return dict(answer["result"])

    def run(self, script: str) -> Any:  # noqa: ANN401
        answer = self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{script}: {answer['result'].get('description')}; before that: {self.problems}")
        return answer["result"].get("value")

    def navigate(self, url: str | None) -> None:
        self.loaded, self.requests = False, []
        self.call("Page.navigate", url=url) if url else self.call("Page.reload")
        while not self.loaded:
            self.receive()

    def resize(self, width: int, height: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def prefer(self, scheme: str) -> None:
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def send_mouse(self, steps: Sequence[MouseStep]) -> None:
        held = False
        for step in steps:
            if isinstance(step, str):
                held = step == "down"
                kind, button = "mousePressed" if held else "mouseReleased", "left"
            else:
                self.pointer = step
                kind, button = "mouseMoved", "left" if held else "none"
            x, y = self.pointer
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, buttons=int(held), clickCount=1)

    def send_wheel(self, at: Point, pixels: int) -> None:
        self.call("Input.dispatchMouseEvent", type="mouseWheel", x=at[0], y=at[1], deltaX=0, deltaY=pixels)

    def send_key(self, key: str, held: Sequence[str]) -> None:
        code = KEY_CODES.get(key, ord(key.upper()) if len(key) == 1 and key.isascii() and key.isalnum() else 0)
        text = key if len(key) == 1 and "Control" not in held else ""
        event = {"key": key, "windowsVirtualKeyCode": code, "modifiers": sum(MODIFIERS[name] for name in held)}
        self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
        self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def touch(self, *moments: Sequence[Point]) -> None:
        """Puts fingers down at the first points, moves them through the others, and lifts them."""
        for index, fingers in enumerate(moments):
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            self.call("Input.dispatchTouchEvent", type="touchMove" if index else "touchStart", touchPoints=points)
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
