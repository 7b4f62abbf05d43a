"""The table screen, as a test works it."""

from tests.players import until

TELEVISION, PHONE = (1280, 720), (360, 740)
WATCH_SOCKETS = """
    window.sockets = [];
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            sockets.push(this);
            this.addEventListener("message", ({ data }) => {
                if (typeof data === "string") window.seen = JSON.parse(data).seen ?? window.seen;
            });
        }
    };
"""
_OVERFLOWING = """
    [...document.querySelectorAll("html, main, .stage, .sides-side")]
        .filter((each) => each.scrollWidth > each.clientWidth + 1
            || (innerWidth > innerHeight && each.scrollHeight > each.clientHeight + 1))
        .map((each) => each.className || each.tagName)
"""


class Screen:
    def __init__(self, host, page):
        self.host, self.page = host, page
        self.stage = page.get_by_role("region", name="The stage")
        self.sides = page.get_by_role("list", name="Sides")
        self.dialog = page.get_by_role("dialog")
        page.add_init_script(WATCH_SOCKETS)
        page.reload()

    def catch_up(self):
        until(lambda: self.page.evaluate("window.seen") == getattr(self.host.party.live, "moment", ""))
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, name):
        self.catch_up().button(name).click()

    def type(self, box, text):
        self.catch_up().page.get_by_label(box, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def tab_to(self, control):
        until(lambda: self.page.keyboard.press("Tab") or control.evaluate("it => it.matches(':focus')"))

    def name_players(self, *names):
        for number, name in enumerate(names, start=1):
            self.page.get_by_role("textbox", name=f"Player {number}", exact=True).fill(name)

    def overflowing(self):
        """On a phone, and on a television."""
        found = []
        for width, height in (PHONE, TELEVISION):
            self.page.set_viewport_size({"width": width, "height": height})
            found += self.page.evaluate(_OVERFLOWING)
        return found

    def text(self):
        """All but the seconds that are left."""
        return self.page.evaluate("""() => {
            const copy = document.querySelector("#screen").cloneNode(true);
            for (const each of copy.querySelectorAll(".seconds")) each.remove();
            return copy.textContent;
        }""")
