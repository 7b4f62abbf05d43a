"""A table screen and phones, in a process of their own. They note when each event reaches them."""

import json
import shutil
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from multiprocessing.connection import Connection

from playwright.sync_api import Page, sync_playwright
from websockets.sync.client import ClientConnection, connect

Sightings = list[tuple[int, float]]  # for each state, the number of its last event and the time

_NOTE_EACH_STATE = """
window.sightings = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      const last = typeof data === "string" && JSON.parse(data).events?.at(-1);
      if (last) requestAnimationFrame(() => sightings.push([last.number, Date.now() / 1000]));
    });
  }
};
"""


def find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


def attend(judge: Connection, table_url: str, phone_sockets: Sequence[str], chromium: str | None) -> None:
    """They connect and leave in turn, as told. On leaving they send their sightings, the table's first."""
    with _browser_page(chromium) as page:
        while judge.recv():
            with ExitStack() as screens:
                table = _in_browser(page, table_url) if page else _on_socket(f"ws{table_url[4:]}/socket")
                seen = [screens.enter_context(each) for each in (table, *map(_on_socket, phone_sockets))]
                judge.send(None)
                judge.recv()
            judge.send(seen)


@contextmanager
def _browser_page(chromium: str | None) -> Iterator[Page | None]:
    if chromium is None:
        yield None
        return
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"]).new_page()
        page.set_viewport_size({"width": 1280, "height": 720})
        page.add_init_script(_NOTE_EACH_STATE)
        yield page


@contextmanager
def _in_browser(page: Page, url: str) -> Iterator[Sightings]:
    """A state counts when the page has handled it, and the frame that shows it begins."""
    seen: Sightings = []
    page.goto(url)
    while not page.evaluate("sightings.length"):
        time.sleep(0.1)
    yield seen
    seen += page.evaluate("sightings")
    page.goto("about:blank")


@contextmanager
def _on_socket(url: str) -> Iterator[Sightings]:
    seen: Sightings = []

    def listen(socket: ClientConnection) -> None:
        for frame in socket:
            if events := json.loads(frame).get("events"):
                seen.append((events[-1]["number"], time.time()))

    with connect(url, proxy=None) as socket:
        threading.Thread(target=listen, args=[socket], daemon=True).start()
        yield seen
