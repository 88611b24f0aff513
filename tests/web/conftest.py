import base64
import csv
import io
import os
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count
from random import Random

import pytest

from refconsole.cli.games import GAMES
from refconsole.host.sessions import start_session
from refconsole.scenario.loading import load_scenario
from support.programs import call
from web.browsing import as_phone
from web.seats import Room
from web.servers import ThreadServer

QUIET = (
    "--headless",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-first-run",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
# These halve its work: no new process for each page, no pages for its own toolbar, and no animations.
THRIFTY = (
    "--disable-site-isolation-trials",
    "--process-per-site",
    "--disable-extensions",
    "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI",
    "--force-prefers-reduced-motion",
)
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def private_pages_of(output):
    return output.with_stem(f"{output.stem}-private")


class Game:
    """A session on disk, and the documents that the programs make of it."""

    def __init__(self, path, scenario):
        self.path = path
        self.host = start_session(load_scenario(str(scenario), GAMES), path, Random(1))

    def do(self, *lines):
        for line in lines:
            reply = self.host.submit(line)
            assert reply.ok, f"{line}: {reply.error}"
        return self

    def file(self, program, suffix=".html", *flags):
        output = self.path.with_name(f"{self.path.stem}-{program}{suffix}")
        private_pages_of(output).unlink(missing_ok=True)
        outcome = call(program, self.path, "-o", output, "--force", *flags)
        assert outcome.status == 0, outcome.err
        return output

    def text(self, program, suffix=".html", *flags):
        """With the private pages first, if there are any."""
        output = self.file(program, suffix, *flags)
        files = (private_pages_of(output), output)
        return "".join(each.read_text(encoding="utf-8-sig") for each in files if each.exists())

    def rows(self, section, *flags):
        """The rows of one section of the CSV report."""
        table = csv.DictReader(io.StringIO(self.text("report", ".csv", *flags)))
        return [row for row in table if row["section"] == section]


@pytest.fixture
def new_game(tmp_path):
    """Takes a scenario's name or its TOML, and lines to play."""
    games, numbers = [], count()

    def start(scenario, *lines):
        path = tmp_path / f"game{next(numbers)}.json"
        if "\n" in scenario:
            path.with_suffix(".toml").write_text(scenario, encoding="utf-8")
            scenario = path.with_suffix(".toml")
        games.append(Game(path, scenario))
        return games[-1].do(*lines)

    yield start
    for game in games:
        game.host.close()


@pytest.fixture(autouse=True)
def servers_on_threads(monkeypatch):
    """A console in a process of its own still starts the real program."""
    monkeypatch.setattr("refconsole.host.phones.phones.PageServer", ThreadServer)
    monkeypatch.setattr("refconsole.web.live.feed.POLL_SECONDS", 0.02)


@pytest.fixture
def serve():
    """Serves a game by itself, as `refconsole serve` does."""
    servers = []

    def start(game, *, lan=False, port=0):
        servers.append(ThreadServer(game.path, ["--address=127.0.0.1"] * lan, port))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


def installed(program):
    path = shutil.which(program)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return path


@contextmanager
def without_downloads():
    """Given a driver, Selenium never starts its downloader. This makes sure."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        yield


@pytest.fixture(scope="session")
def chromium():
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = installed("chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (*QUIET, *THRIFTY, *["--no-sandbox"] * is_root):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with without_downloads():
        browser = webdriver.Chrome(options, webdriver.ChromeService(installed("chromedriver")))
    yield browser
    browser.quit()


@pytest.fixture(scope="session")
def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or installed("firefox-esr")
    options.add_argument("--headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    with without_downloads():
        browser = webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))
    yield browser
    browser.quit()


@pytest.fixture(params=["chromium", "firefox"])
def browser(request):
    """Runs a test once in each."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def phone(chromium):
    as_phone(chromium, 740)
    chromium.get_log("browser")
    yield chromium
    chromium.get("about:blank")
    chromium.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


@pytest.fixture
def open_room():
    """Serves a game from its own host, as the console does, to windows of one browser."""
    rooms = []

    def start(game, browser):
        rooms.append(Room(game, browser))
        return rooms[-1]

    yield start
    for room in rooms:
        room.close()


@pytest.fixture
def printed(browser):
    """The text of each page, when a file is printed on paper of this size in inches."""
    from selenium.webdriver.common.print_page_options import PrintOptions

    def pages(file, width, height):
        browser.get(file.as_uri())
        if browser.name == "chrome":
            # Its print_page gives up after ten seconds, which a busy machine can take.
            size = {"paperWidth": width, "paperHeight": height}
            pdf = browser.execute_cdp_cmd("Page.printToPDF", size)["data"]
        else:
            options = PrintOptions()
            options.page_width, options.page_height = width * 2.54, height * 2.54
            pdf = browser.print_page(options)
        command = [installed("pdftotext"), "-layout", "-", "-"]
        text = subprocess.run(command, input=base64.b64decode(pdf), capture_output=True, check=True)
        return text.stdout.decode().split("\f")[:-1]

    return pages
