"""The size of the HTML report, the time to write it, and the time that Chromium takes to show any step."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from big_game import write_big_game
from selenium import webdriver

from refconsole.cli.games import GAMES
from refconsole.host.sessions import branch_session, sample_record
from refconsole.scenario.loading import list_samples

sys.path.append(str(Path(__file__).parent.parent / "docs"))
from page_pictures import open_browser, show

JUMPS = 100
# A task that is set during a frame runs once that frame is laid out and painted.
JUMP = """
const [share, done] = arguments, slider = document.querySelector("#dock input");
requestAnimationFrame(() => {
  const start = performance.now();
  slider.value = Math.round(share * slider.max);
  slider.dispatchEvent(new Event("input"));
  setTimeout(() => done(performance.now() - start));
});
"""


def write_big_battle(path: Path) -> None:
    record, _ = sample_record(next(each for each in list_samples() if each.name == "big-battle"), GAMES)
    branch_session(record, record.head, path).close()


def write_report(session: Path) -> tuple[float, float]:
    """The seconds that the whole program takes: by the clock, and of the processor."""
    start, before = time.perf_counter(), os.times()
    command = [sys.executable, "-m", "refconsole", "report", session, "-o", session.with_suffix(".html")]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def thread_seconds(browser: webdriver.Chrome) -> float:
    """The processor time of the page's main thread so far."""
    metrics = browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    return float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFCONSOLE_HOME"] = folder
        battle, large = Path(folder, "big-battle.json"), Path(folder, "300-units-5000-steps.json")
        write_big_battle(battle)
        write_big_game(large, 5_000)
        for session in (battle, large):
            (seconds, cpu), page, rng = write_report(session), session.with_suffix(".html"), Random(1)
            with open_browser() as browser:
                show(browser, page.as_uri(), 1366, 768)
                opening = browser.execute_script(
                    "return performance.getEntriesByType('navigation')[0].duration"
                )
                browser.execute_cdp_cmd("Performance.enable", {})
                before = thread_seconds(browser)
                jumps = [browser.execute_async_script(JUMP, rng.random()) for _ in range(JUMPS)]
                work = 1_000 * (thread_seconds(browser) - before) / JUMPS
            print(f"{session.stem}: {page.stat().st_size / 1e6:.2f} MB")
            print(f"  written in {seconds:.1f} s ({cpu:.1f} s of CPU), opens in {opening:.0f} ms")
            print(f"  a jump takes {median(jumps):.0f} ms, at most {max(jumps):.0f} ({work:.0f} ms of CPU)")


if __name__ == "__main__":
    main()
