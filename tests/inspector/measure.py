"""Times the inspector on 5,000 entities and 10,000 turns: measure.py YORE INSPECTOR-SAVES [CHANGES-A-TURN]"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from browser import Browser

# Each frame drags the slider elsewhere. Gives the milliseconds between frames, in order of size.
SCRUB = """(async () => {
    const slider = document.getElementById("slider");
    const gaps = [];
    for (let i = 0, last; i <= 200; i++) {
        slider.value = (i * 6181) % 10000;
        slider.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
        if (last) gaps.push(performance.now() - last);
        last = performance.now();
    }
    return gaps.sort((a, b) => a - b);
})()"""


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def measure(browser, page):
    browser.call("Network.disable")  # It would copy the page.
    browser.call("Performance.enable", timeDomain="threadTicks")

    def busy():
        return next(
            one["value"] for one in browser.call("Performance.getMetrics")["metrics"] if one["name"] == "TaskDuration"
        )

    opening = sorted(seconds(lambda: browser.open(page)) for _ in range(5))
    before = busy()
    print(browser.text("#summary"))
    print(
        f"opens and draws in {opening[0]:.2f} s at best and {opening[-1]:.2f} s at worst of 5, "
        f"{before:.2f} s of the page's CPU"
    )
    gaps = browser.run(SCRUB)
    print(
        f"a scrubbed frame: {gaps[100]:.0f} ms median, {gaps[190]:.0f} ms at 95%, "
        f"{(busy() - before) * 5:.1f} ms of the page's CPU"
    )
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


def main(yore, saves, changes="200"):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        save, page = Path(scratch, "large.yore"), Path(scratch, "large.html")
        subprocess.run([saves, scratch, changes], check=True)
        writing = seconds(lambda: subprocess.run([yore, "view", save, "-o", page], check=True))
        print(
            f"a save of {save.stat().st_size / 1e6:.1f} MB "
            f"gives a page of {page.stat().st_size / 1e6:.1f} MB in {writing:.1f} s"
        )
        browser = Browser(Path(scratch, "profile"))
        try:
            measure(browser, page)
        finally:
            browser.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
