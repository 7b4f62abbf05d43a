"""A live party in a terminal, which a test can read and type into."""

import time
from contextlib import contextmanager
from dataclasses import replace

from judge.audio._chunks import SAMPLE_RATE
from judge.audio._playback import Playback
from judge.cli.terminal._keyboard import ENTER
from judge.cli.terminal._terminal import Terminal
from judge.games._house_rules import HouseRules
from judge.games._sides import parse_sides
from judge.games.songs import _moves as moves
from judge.games.songs._board import Board
from judge.table._new_game import new_game
from judge.table._party import Options, Party
from judge.table._saved_game import SavedGame
from judge.table._settings import Settings
from lyric_corpus import Songbook
from tests.players import PATIENCE_S, until
from tests.sounds import save, scene

SIZES = [(80, 24), (120, 40), (40, 16), (24, 10)]


def flat(screen):
    return " ".join(screen.split())


class Table:
    def __init__(self, party):
        self.party, self.terminal = party, Terminal(party)

    def begin(self, players="Ann,Bo,Cy", *, card=None, **rules):
        """With a card, every space draws it."""
        rules = HouseRules(**{"clock_seconds": 60, "question_seconds": 60} | rules)
        self.party.remember(replace(self.party.settings, rules=rules))
        setup = new_game(parse_sides(players), rules, seed=1, cards=False)
        if card:
            setup = replace(setup, deck=(card,), board=Board(40, tuple(range(1, 40))))
        self.party.resume(SavedGame.create(setup))
        return self.shows("Round 1")

    def screen(self, width=80, height=24):
        return "\n".join(line.plain for line in self.terminal.step([], width, height))

    def shows(self, *expected):
        give_up = time.monotonic() + PATIENCE_S
        while not all(words in flat(screen := self.screen()) for words in expected):
            assert time.monotonic() < give_up, screen
            time.sleep(0.02)
        assert screen.count("▶") == 1
        return self

    def press(self, *keys):
        self.terminal.step(list(keys), 80, 24)
        return self

    def type(self, first_key, line):
        return self.press(*filter(None, [first_key]), *line, ENTER)

    def sing(self, ruling):
        live = self.party.live
        onset_s = until(lambda: live.now_s() > live.table.game.now_s and live.now_s())
        live.tap(moves.Sing(replace(ruling, onset_s=onset_s), live.table.game.contest.wanted))
        return self

    def call(self, word="moon"):
        return self.type(ENTER, word).shows(word.upper(), "sing five words")

    def score(self, ruling, key):
        return self.call().sing(ruling).shows("Who sang?").press(key)

    @property
    def positions(self):
        return [pawn.position for pawn in self.party.game.playing]


@contextmanager
def open_table(ears, folder):
    source = Playback(save(folder / "room.wav", scene(PATIENCE_S), SAMPLE_RATE))
    with (
        Songbook() as songbook,
        Party(source, songbook, Settings(sound=False), Options(offline=True), ears) as party,
    ):
        yield Table(party)
