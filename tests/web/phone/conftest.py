import pytest

from tests.web.conftest import PHONE, WATCH_SOCKETS
from tests.web.phone.handset import SMALL_BUTTONS, Phone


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
