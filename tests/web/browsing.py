"""Reading and tapping a page in a real browser."""

import pytest
from selenium.webdriver.support.wait import WebDriverWait

PAPERS = pytest.mark.parametrize(
    "paper",
    [pytest.param((8.5, 11), id="Letter"), pytest.param((8.27, 11.69), id="A4", marks=pytest.mark.sweep)],
)
_QUICK_RETRIES = """
window.realTimeout ??= setTimeout.bind(window);
window.setTimeout = (job, ms, ...given) => realTimeout(job, ms === 1000 ? 100 : ms, ...given);
"""


def as_phone(chromium, height):
    """Makes the window in front a phone's, whose pages try again sooner than after their usual second."""
    metrics = {"width": 360, "height": height, "deviceScaleFactor": 1, "mobile": True}
    chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    chromium.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": _QUICK_RETRIES})


def text(browser, selector="body"):
    """What can be seen, as one line."""
    return " ".join(
        browser.execute_script("return document.querySelector(arguments[0]).innerText", selector).split()
    )


def see(browser, words, selector="body"):
    WebDriverWait(browser, 30, 0.05).until(lambda _: words in text(browser, selector), f"never saw {words}")


def tap(browser, selector):
    element = browser.find_element("css selector", selector)
    # At the foot of the screen it would be under the tabs.
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
    element.click()


def open_tab(browser, name):
    tap(browser, f"nav [href='#{name}']")
    WebDriverWait(browser, 30, 0.05).until(lambda _: browser.find_element("id", name).is_displayed())


def is_too_wide(browser, width):
    return browser.execute_script("return document.documentElement.scrollWidth") > width


def assert_fits_the_paper(browser):
    """A browser would shrink or clip a page that is too wide, so its printed text cannot show that."""
    overflowing = browser.execute_script(
        """return [...document.querySelectorAll('.page *')].filter(each =>
             each.getBoundingClientRect().right > each.closest('.page').getBoundingClientRect().right - 44
           ).map(each => each.outerHTML.slice(0, 80))"""
    )
    assert overflowing == []


def titles(pages):
    return [page.split()[0] for page in pages]
