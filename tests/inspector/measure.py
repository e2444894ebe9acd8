"""Times the inspector on 5,000 entities and 10,000 turns: measure.py YORE INSPECTOR-SAVES [TURNS]"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from chromium import Chromium
from processes import Game, running_game, running_server

ENTITIES, CHANGES, RESTARTS = 5000, 200, 4

# Each frame drags the slider elsewhere. Gives the milliseconds between frames, in order of size.
SCRUB = """(async () => {
    const slider = document.getElementById("slider");
    const gaps = [];
    for (let i = 0, last; i <= 200; i++) {
        slider.value = (i * 6181) % slider.max;
        slider.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
        if (last) gaps.push(performance.now() - last);
        last = performance.now();
    }
    return gaps.sort((a, b) => a - b);
})()"""

# Gives the time of day, in milliseconds, once a frame with the next turn has been painted.
AWAIT_TURN = """window.shown = new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
        watcher.disconnect();
        setTimeout(() => resolve(Date.now()));
    });
    watcher.observe($("tally"), { childList: true });
}), 0"""


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def page_seconds(browser: Chromium) -> float:
    metrics = browser.call("Performance.getMetrics")["metrics"]
    return float(next(one["value"] for one in metrics if one["name"] == "TaskDuration"))


def process_seconds(process: int) -> float:
    return sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{process}/task").glob("*/schedstat")) / 1e9


def measure_page(browser: Chromium, page: Path) -> None:
    opening = sorted(seconds(lambda: browser.open(page)) for _ in range(5))
    before = page_seconds(browser)
    print(browser.text("#summary"))
    print(f"opens and draws in {opening[0]:.2f} s at best and {opening[-1]:.2f} s at worst of 5")
    gaps = browser.run(SCRUB)
    print(
        f"a scrubbed frame: {gaps[100]:.0f} ms median, {gaps[190]:.0f} ms at 95%, "
        f"{(page_seconds(browser) - before) * 5:.1f} ms of the page's CPU"
    )


def delay_of_turn(browser: Chromium, play: Game, file: Path) -> float:
    """The milliseconds from the game's write to the painted turn."""
    browser.run(AWAIT_TURN)
    play("step")
    return float(browser.run("shown") - file.stat().st_mtime * 1000)


def measure_following(browser: Chromium, yore: Path, saves: Path, file: Path) -> None:
    with running_server(yore, file, "--follow") as (address, server):
        browser.open(address)
        browser.wait_until("save")
        browser.run("window.first = save, 0")
        delays, before = [], (page_seconds(browser), process_seconds(server))
        for _ in range(RESTARTS):
            with running_game(saves, file, ENTITIES, CHANGES) as play:
                delays.append([delay_of_turn(browser, play, file) for _ in range(100 // RESTARTS)])
        page, served = (page_seconds(browser) - before[0]) * 10, (process_seconds(server) - before[1]) * 10
        every = sorted(delay for run in delays for delay in run)
        print(
            f"from the game's write to the painted turn: {every[50]:.0f} ms median, {every[-1]:.0f} ms at worst of "
            f"100; a turn takes {page:.1f} ms of the page's CPU and {served:.1f} ms of the server's"
        )
        print(
            f"the first turn after a restart, which compacts the file: {max(run[0] for run in delays):.0f} ms at worst "
            f"of {RESTARTS}; the save was {'never' if browser.run('save === first') else 'also'} sent again"
        )


def main(yore: str, saves: str, turns: str = "10000") -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        save, page = Path(scratch, "large.yore"), Path(scratch, "large.html")
        subprocess.run([saves, "crowd", str(save), str(ENTITIES), str(CHANGES), turns], check=True)
        writing = seconds(lambda: subprocess.run([yore, "view", str(save), "-o", str(page)], check=True))
        print(
            f"a save of {save.stat().st_size / 1e6:.1f} MB "
            f"gives a page of {page.stat().st_size / 1e6:.1f} MB in {writing:.1f} s"
        )
        browser = Chromium(Path(scratch, "profile"))
        try:
            browser.call("Network.disable")  # It would copy the page.
            browser.call("Performance.enable", timeDomain="threadTicks")
            measure_page(browser, page)
            measure_following(browser, Path(yore), Path(saves), save)
        finally:
            browser.close()
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main(*sys.argv[1:])
