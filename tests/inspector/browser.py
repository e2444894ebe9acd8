"""Headless Chromium, driven through the DevTools protocol on a pair of pipes."""

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess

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
]
PATIENCE = 60


def find_chromium():
    """The program that CHROMIUM names, or one on the PATH, or None."""
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class Browser:
    """One tab. `problems` gathers its uncaught errors and all that its policy refused, and `requests` its URLs."""

    def __init__(self, profile):
        (their_input, self.commands), (self.answers, their_output) = os.pipe(), os.pipe()

        def plumb():
            spare = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (their_input, their_output)]
            os.dup2(spare[0], 3)
            os.dup2(spare[1], 4)

        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            [find_chromium(), *FLAGS, *sandbox, f"--user-data-dir={profile}", "about:blank"],
            preexec_fn=plumb,
            close_fds=False,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        os.close(their_input)
        os.close(their_output)
        self.unread, self.sent, self.session, self.loaded = b"", 0, {}, False
        self.problems, self.requests = [], []
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.resize(1440, 860)

    def close(self):
        os.close(self.commands)  # Chromium quits at the end of its input.
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            os.close(self.answers)

    def receive(self):
        while b"\0" not in self.unread:
            ready = select.select([self.answers], [], [], PATIENCE)[0]
            more = os.read(self.answers, 1 << 20) if ready else b""
            if not more:
                raise RuntimeError("Chromium has quit or does not answer")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        event, details = message.get("method"), message.get("params")
        if event == "Runtime.exceptionThrown":
            self.problems.append(details["exceptionDetails"]["exception"]["description"])
        elif event == "Log.entryAdded" and details["entry"]["level"] == "error":
            self.problems.append(details["entry"]["text"])
        elif event == "Network.requestWillBeSent":
            self.requests.append(details["request"]["url"])
        self.loaded |= event == "Page.loadEventFired"
        return message

    def call(self, method, **params):
        self.sent += 1
        os.write(
            self.commands,
            json.dumps({"id": self.sent, "method": method, "params": params, **self.session}).encode() + b"\0",
        )
        while (answer := self.receive()).get("id") != self.sent:
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def run(self, script):
        answer = self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{script}: {answer['result'].get('description')}; before that: {self.problems}")
        return answer["result"].get("value")

    def settle(self):
        """Waits until the page has drawn what it was asked to."""
        self.run("(async () => { for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame); })()")

    def open(self, page, fragment=""):
        """Loads it anew, which a change of fragment alone would not."""
        self.loaded, self.requests = False, []
        self.call("Page.navigate", url=f"{page.as_uri()}?{self.sent}#{fragment}")
        while not self.loaded:
            self.receive()
        self.settle()
        self.settle()  # Canvases are drawn again once they know their size.

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def prefer(self, scheme):
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def texts(self, selector):
        """What each match shows, with single spaces."""
        found = self.run(f"Array.from(document.querySelectorAll({json.dumps(selector)}), (one) => one.innerText)")
        return [" ".join(text.split()) for text in found]

    def text(self, selector):
        return self.texts(selector)[0]

    def click_at(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", buttons=1, clickCount=1)
        self.settle()

    def click(self, selector, holding="", across=0.5):
        """Clicks the first match that holds that text, at that fraction of its width."""
        box = self.run(
            f"[...document.querySelectorAll({json.dumps(selector)})]"
            f".find((one) => one.innerText.includes({json.dumps(holding)})).getBoundingClientRect().toJSON()"
        )
        self.click_at(box["x"] + box["width"] * across, box["y"] + box["height"] / 2)

    def press(self, key, shift=False):
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key, modifiers=8 if shift else 0)
        self.settle()

    def type(self, text):
        self.call("Input.insertText", text=text)
        self.settle()

    def screenshot(self, file):
        file.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
