from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.audience import find_chromium
from judge.hearing._whisper import DEFAULT_ENGINE
from judge.table._ears import FIRST_MODEL, Ears
from tests.conftest import require
from tests.web.hosting import PATIENCE_S, Host
from tests.web.phone.handset import SMALL_BUTTONS, Phone
from tests.web.screen import PHONE, TELEVISION, WATCH_SOCKETS, Screen

_AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"

expect.set_options(timeout=PATIENCE_S * 1000)


@pytest.fixture(scope="session")
def small_ears():
    return Ears(DEFAULT_ENGINE, FIRST_MODEL, offline=False)


@pytest.fixture
def host(small_ears, home_with_songs, tmp_path):
    host = Host(small_ears, tmp_path)
    yield host
    host.stop()


@pytest.fixture(scope="package")
def launch_chromium():
    """Takes Chromium's flags. Whatever it starts is closed at the end."""
    path = find_chromium()
    require(path, "Chromium")
    with sync_playwright() as playwright:
        yield lambda *flags, **options: playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", *flags], **options
        )


@pytest.fixture(scope="package")
def chromium(launch_chromium):
    return launch_chromium()


@pytest.fixture
def visit(chromium):
    """Opens a page as a new device would. A script's error or a breach of its policy fails the test."""
    faults = []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def visit(url, size=TELEVISION, **options):
        options = {"viewport": {"width": size[0], "height": size[1]}, "reduced_motion": "reduce", **options}
        page = devices.enter_context(chromium.new_context(**options)).new_page()
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("pageerror", faults.append)
        page.on("console", note)
        page.goto(url)
        return page

    with ExitStack() as devices:
        yield visit
    assert faults == []


@pytest.fixture(scope="session")
def barriers():
    """Gives axe-core's serious and critical findings on a page."""
    require(_AXE.exists(), "axe-core: run 'npm install' in tests/web")
    script = _AXE.read_text(encoding="utf-8")

    def barriers(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(script)
        found = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")["violations"]
        grave = (each for each in found if each["impact"] in ("serious", "critical"))
        return [f"{each['id']}: {node['html']}" for each in grave for node in each["nodes"]]

    return barriers


@pytest.fixture
def screen(host, visit):
    return Screen(host, visit(host.url))


@pytest.fixture
def link(host):
    return host.open_phones()


@pytest.fixture
def scan(link, visit):
    def scan(script=WATCH_SOCKETS):
        page = visit("about:blank", PHONE, is_mobile=True, has_touch=True)
        page.context.add_init_script(script)
        page.goto(link)
        return Phone(page)

    return scan


@pytest.fixture
def faults(barriers):
    def faults(phone):
        page = phone.page
        is_too_wide = page.evaluate("document.documentElement.scrollWidth") > PHONE[0]
        return [*barriers(page), *page.evaluate(SMALL_BUTTONS), *["too wide"] * is_too_wide]

    return faults
