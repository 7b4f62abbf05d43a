"""`judge` as a party meets it: its own process, real Whisper, a table screen and three phones."""

import csv
import re
import subprocess
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from benchmarks import evaluation_set
from judge.games._house_rules import HouseRules
from judge.table._settings import Settings
from lyric_corpus import Songbook, read_songs
from tests.conftest import JUDGE
from tests.players import Players, a_quiet_room, running
from tests.sounds import RECORDINGS, SONGS, sound
from tests.web.screen import PHONE

NAMES = ("Ann", "Bo", "Cy")


class Take(NamedTuple):
    word: str
    titles: list[str]
    samples: object


def real_takes():
    """The first takes of two different songs, with the whole corpus as the songbook."""
    if not evaluation_set.CORPUS.exists():
        pytest.skip("needs the real takes in ../shared")
    sung = [each for each in evaluation_set.takes() if each.kind == "song" and each.labels["songs"]]
    other = next(each for each in sung if not {*each.labels["songs"]} & {*sung[0].labels["songs"]})
    takes = [Take(each.labels["word"], each.labels["songs"], each.samples()) for each in (sung[0], other)]
    return takes, evaluation_set.CORPUS


def own_takes():
    return [
        Take("moon", [RECORDINGS[name]["song"]], sound(name)) for name in ("in_time", "other_song")
    ], SONGS


def tap(page, name):
    page.get_by_role("button", name=re.compile(f"^{name}")).click()


def call_on(phone, word):
    phone.get_by_role("textbox", name="Type a word").fill(word)
    tap(phone, "Call it")


@pytest.mark.parametrize("recordings", [real_takes, own_takes])
def test_a_whole_game_with_three_phones_and_a_dispute(recordings, sound_server, visit, tmp_path):
    (first, second), corpus = recordings()
    with Songbook() as songbook:
        songbook.add(read_songs(corpus))
    # Any roll reaches Finish.
    Settings(rules=HouseRules(clock_seconds=60, question_seconds=60, board_steps=2), sound=False).save()
    command = [*JUDGE, "--port", 0, "--no-browser", "--seed", 1]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}

    with a_quiet_room(), running(command, encoding="utf-8", **streams) as process:
        players = Players(process, tmp_path)
        table = visit(re.search(r"http://\S+", players.read("The table screen is at"))[0])
        stage = table.get_by_role("region", name="The stage")
        for number, name in enumerate(NAMES, start=1):
            table.get_by_role("textbox", name=f"Player {number}", exact=True).fill(name)
        tap(table, "Skip the practice")
        expect(table.get_by_role("heading", level=1)).to_have_text("Round 1")

        tap(table, "Phones")
        link = re.sub(r"//[^:]+", "//127.0.0.1", table.locator(".address").inner_text())
        phones = {name: visit(link, PHONE) for name in NAMES}
        for name, phone in phones.items():
            tap(phone, name)
            expect(table.get_by_role("dialog")).to_contain_text(name)
        tap(table, "Close")

        def sing(take):
            expect(stage.get_by_role("heading", name=take.word, exact=True)).to_be_visible()
            players.sound(take.samples)

        def tunesmith():
            return stage.locator(".turn bdi").inner_text()

        caller = tunesmith()
        doubted, leader = (name for name in NAMES if name != caller)
        call_on(phones[caller], first.word)
        sing(first)
        expect(stage.locator("cite")).to_contain_text(re.compile("|".join(map(re.escape, first.titles))))
        expect(stage.locator("mark strong")).to_have_text(first.word, ignore_case=True)
        tap(phones[doubted], "That was me")
        expect(stage).to_contain_text("The Challenge")

        tap(phones[leader], "Challenge")
        expect(stage.get_by_role("img", name=re.compile("before the buzzer"))).to_be_visible()
        expect(phones[doubted].get_by_role("main")).to_contain_text("you do not vote")
        tap(phones[leader], "It does not")
        tap(phones[caller], "It does not")
        expect(stage).to_contain_text("Overturned")

        sing(first)
        expect(stage).to_contain_text("Who sang?")
        tap(stage, leader)
        expect(stage).to_contain_text("The Challenge")
        call_on(phones[tunesmith()], second.word)
        sing(second)
        expect(stage).to_contain_text(f"{leader} wins!")
        for name, phone in phones.items():
            expect(phone.get_by_role("main")).to_contain_text(
                "You won!" if name == leader else f"{leader} won!"
            )

        with table.expect_download() as download:
            table.get_by_role("link", name="Save as CSV").click()
        with download.value.path().open(encoding="utf-8-sig", newline="") as sheet:
            rows = list(csv.DictReader(sheet))
    assert [row["Sung by"] for row in rows] == [leader, leader]
    assert all(row["Title"] in take.titles for row, take in zip(rows, (first, second), strict=True))
    assert "Traceback" not in "\n".join(players.lines)
