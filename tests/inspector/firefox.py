"""Headless Firefox, driven through WebDriver BiDi."""

import base64
import json
import os
import socket
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from browser import PATIENCE, Browser, MouseStep, Point, find_program, wait_for

# It looks up no names, so it reaches nothing but the test's own server.
PREFERENCES = {"network.dns.disabled": True, "general.smoothScroll": False, "dom.ipc.processPrelaunch.enabled": False}
# WebDriver gives these keys characters of Unicode's private use area.
KEYS = {"Backspace": 0x03, "Tab": 0x04, "Enter": 0x06, "Shift": 0x08, "Control": 0x09, "Alt": 0x0A, "Escape": 0x0C}
KEYS |= {"End": 0x10, "Home": 0x11, "ArrowLeft": 0x12, "ArrowUp": 0x13, "ArrowRight": 0x14, "ArrowDown": 0x15}


class WebSocket:
    """As much of RFC 6455 as Firefox uses: whole text messages. Python's own library has no client."""

    def __init__(self, host: str, port: int, path: str) -> None:
        self.socket = socket.create_connection((host, port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.input = self.socket.makefile("rb")
        key = base64.b64encode(os.urandom(16)).decode()
        self.socket.sendall(
            f"GET {path} HTTP/1.1\r\nHost: {host}:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        head = list(iter(lambda: self.input.readline().strip(), b""))
        if b" 101 " not in head[0]:
            raise RuntimeError(f"Firefox refused a WebSocket: {head}, {self.input.read()[:300]!r}")

    def send(self, text: bytes) -> None:
        size = bytes([0x80 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2)
        mask = b"yore"
        self.socket.sendall(b"\x81" + size + mask + bytes(byte ^ mask[i % 4] for i, byte in enumerate(text)))

    def receive(self) -> bytes:
        _, size = self.input.read(2)
        return self.input.read(size if size < 126 else int.from_bytes(self.input.read(2 if size == 126 else 8)))

    def close(self) -> None:
        self.input.close()
        self.socket.close()


def plain(remote: dict[str, Any]) -> object:
    """A value of BiDi's as JSON would give it."""
    if remote["type"] == "array":
        return [plain(item) for item in remote["value"]]
    if remote["type"] == "object":
        return {key: plain(item) for key, item in remote["value"]}
    return 0 if remote["type"] == "number" and remote["value"] == "-0" else remote.get("value")


class Firefox(Browser):
    @staticmethod
    def find() -> str | None:
        return find_program("FIREFOX", "firefox-esr", "firefox")

    def __init__(self, profile: Path) -> None:
        super().__init__()
        profile.mkdir()
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
        (profile / "user.js").write_text("".join(lines))
        self.process = subprocess.Popen(
            [str(self.find()), "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"],
            env=os.environ | {"HOME": str(profile)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            server = profile / "WebDriverBiDiServer.json"
            wait_for(lambda: server.exists() and server.read_text().rstrip().endswith("}"), "Firefox to listen")
            address = json.loads(server.read_text())
            self.connection = WebSocket(address["ws_host"], address["ws_port"], "/session")
            self.sent = 0
            self.has_loaded = False
            self.call("session.new", capabilities={})
            self.tab = self.call("browsingContext.create", type="tab")["context"]
            self.call("session.subscribe", events=["log.entryAdded", "browsingContext.load"], contexts=[self.tab])
        except BaseException:
            self.process.kill()
            raise

    def close(self) -> None:
        try:
            self.call("browser.close")
            self.connection.close()
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def receive(self) -> dict[str, Any]:
        """The next answer or event."""
        message: dict[str, Any] = json.loads(self.connection.receive())
        if message.get("method") == "log.entryAdded" and message["params"]["level"] == "error":
            self.problems.append(message["params"]["text"])
        if message.get("method") == "browsingContext.load":
            self.has_loaded = True
        return message

    def call(self, method: str, **params: object) -> dict[str, Any]:
        self.sent += 1
        self.connection.send(json.dumps({"id": self.sent, "method": method, "params": params}).encode())
        while (answer := self.receive()).get("id") != self.sent:
            pass
        if answer["type"] == "error":
            raise RuntimeError(f"{method}: {answer['message']}")
        return dict(answer["result"])

    def run(self, script: str) -> Any:  # noqa: ANN401
        answer = self.call("script.evaluate", expression=script, target={"context": self.tab}, awaitPromise=True)
        if answer["type"] == "exception":
            raise RuntimeError(f"{script}: {answer['exceptionDetails']['text']}; before that: {self.problems}")
        return plain(answer["result"])

    def navigate(self, url: str | None) -> None:
        # Firefox's own wait also ends if the old page rewrites its address, so this waits for the event.
        self.has_loaded = False
        if url:
            self.call("browsingContext.navigate", context=self.tab, url=url, wait="none")
        else:
            self.call("browsingContext.reload", context=self.tab, wait="none")
        while not self.has_loaded:
            self.receive()

    def resize(self, width: int, height: int) -> None:
        self.call("browsingContext.setViewport", context=self.tab, viewport={"width": width, "height": height})

    def perform(self, device: str, actions: Sequence[dict[str, object]]) -> None:
        self.call(
            "input.performActions", context=self.tab, actions=[{"type": device, "id": device, "actions": actions}]
        )

    def send_mouse(self, steps: Sequence[MouseStep]) -> None:
        actions: list[dict[str, object]] = [
            {"type": f"pointer{step.title()}", "button": 0}
            if isinstance(step, str)
            else {"type": "pointerMove", "x": round(step[0]), "y": round(step[1])}
            for step in steps
        ]
        self.perform("pointer", actions)
        if "down" in steps:
            self.call("input.releaseActions", context=self.tab)  # Or a click soon after would be a double click.

    def send_wheel(self, at: Point, pixels: int) -> None:
        self.perform("wheel", [{"type": "scroll", "x": round(at[0]), "y": round(at[1]), "deltaX": 0, "deltaY": pixels}])

    def send_key(self, key: str, held: Sequence[str]) -> None:
        values = [chr(0xE000 + KEYS[name]) if name in KEYS else name for name in (*held, key)]
        order = [("keyDown", value) for value in values] + [("keyUp", value) for value in reversed(values)]
        self.perform("key", [{"type": kind, "value": value} for kind, value in order])

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("browsingContext.captureScreenshot", context=self.tab)["data"])
