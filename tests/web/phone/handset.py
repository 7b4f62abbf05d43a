"""A phone, as a test holds it."""

import re

from playwright.sync_api import expect

from tests.players import until
from tests.web import scenes
from tests.web.hosting import socket_to

REFUSE_STORAGE = """
    Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError") } });
"""
SMALL_BUTTONS = """
    [...document.querySelectorAll("button, summary, label")].filter((each) => {
        const { width, height } = each.getBoundingClientRect();
        return each.checkVisibility() && Math.min(width, height) < 44;
    }).map((each) => each.textContent)
"""
# What the first side and the second are told.
TITLES = {
    scenes.opening_roll: ("Roll both dice", "is rolling"),
    scenes.calling: ("Your turn! Call a word", "is picking a word"),
    scenes.race: ("Sing!", "Sing!"),
    scenes.rejection: ("Can they sing it?", "Sing!"),
    scenes.question: ("Does it count?", "Does it count?"),
    scenes.naming: ("Who sang?", "Who sang?"),
    scenes.rolling: ("is rolling", "Roll both dice"),
    scenes.sung_card: ("must sing", "Sing!"),
    scenes.dare: ("A card for", "Your card!"),
    scenes.paused: ("Paused", "Paused"),
    scenes.dispute: ("Does it count?", "The table is voting"),
    scenes.tie_for_third: ("Rock, paper, scissors!", "A tie for third place"),
    scenes.winner: ("won!", "won!"),
}


class Phone:
    def __init__(self, page):
        self.page = page
        self.title = page.get_by_role("heading", level=1).first
        self.main = page.get_by_role("main")
        self.toast = page.get_by_role("alert")

    def button(self, name):
        return self.page.get_by_role(
            "button", name=re.compile(f"^{re.escape(name)}( |$)".replace("/", r"\/"))
        )

    def box(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def tick(self, word):
        return self.page.get_by_role("checkbox", name=f"Used: {word}", exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).click()  # touches this quick would count as double taps
        return self

    def sit(self, name):
        self.tap(name)
        until(lambda: self.page.evaluate("history.state?.seat ?? localStorage['singing-judge.seat']"))
        expect(self.page.get_by_role("banner")).to_contain_text(name)
        return self

    def write(self, word, hint=""):
        self.box("New word").fill(word)
        self.box("Hint: which song?").fill(hint)
        self.box("New word").press("Enter")
        return self

    def says(self, title):
        expect(self.title).to_contain_text(title)
        return self

    def lists(self, *entries):
        rows = self.page.get_by_role("list", name="Your words").locator(".wording")
        expect(rows).to_have_text(list(entries))
        return self

    def catch_up(self, host):
        """Waits for the game's latest state to arrive."""
        until(lambda: self.page.evaluate("window.seen") == host.party.live.moment)
        return self


def at_the_table(host, kind, **fields):
    with socket_to(f"{host.url}/socket") as table:
        assert table.send(kind, **fields)["ok"]
