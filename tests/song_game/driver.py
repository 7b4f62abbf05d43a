"""A table that tells the game what happens, with a clock of its own. Ann is the first Tunesmith."""

from dataclasses import replace
from itertools import count

import pytest

from benchmarks.random_player import made_up_song
from judge.games._house_rules import HouseRules
from judge.games._refusal import RefusedError
from judge.games._sides import parse_sides
from judge.games.songs._board import Board
from judge.games.songs._cards import Card
from judge.games.songs._history import History
from judge.games.songs._moves import Answer, Call, Challenge, Elapse, Name, Roll, Setup, Sing
from judge.ruling._ruling import Ruling

FINISH = 40
KITE = made_up_song(0)
SOLO = Card("solo", "Solo", "Sing it.", ("fly",), forward=4, back=1)


def good(song=KITE):
    return Ruling(ruling="accept", reason="ok", explanation="That counts!", heard=song.lyrics, song=song)


def bad(song=KITE, reason="no_trigger"):
    return replace(good(song), ruling="reject", reason=reason, explanation="No.")


def unsure(song=KITE, default="accept"):
    return replace(good(song), ruling="ask", reason="unsure", explanation="Was it?", default=default)


def unknown(words="purple llamas juggle jelly under the moon"):
    return replace(unsure(), reason="unknown_song", heard=words, song=None)


class Table:
    """Its dice are real unless a test says otherwise, so that the story can say what was rolled."""

    def __init__(
        self, sides="Ann,Bo,Cy", *, at=(), clefs=(), deck=(), seed=1, attended=True, setup=(), **rules
    ):
        rules = HouseRules(**{"real_dice": True} | rules)
        given = {"sides": parse_sides(sides), "board": Board(FINISH, tuple(clefs)), "deck": tuple(deck)}
        history = History.begin(Setup(seed=seed, rules=rules, attended=attended, **given | dict(setup)))
        pawns = tuple(replace(pawn, position=dict(at).get(pawn.name, 0)) for pawn in history.game.pawns)
        self.history = replace(history, game=replace(history.game, pawns=pawns))
        self.events = list(history.events)
        self.now_s = 0.0
        self._new_songs = map(made_up_song, count(1))

    @property
    def game(self):
        return self.history.game

    @property
    def at(self):
        return {pawn.name: pawn.position for pawn in self.game.playing}

    @property
    def used(self):
        return [used.song for used in self.game.ledger]

    @property
    def seconds_left(self):
        return self.game.buzzer_s - self.now_s

    def told(self, kind):
        return [event for event in self.events if event.type == kind]

    def reasons(self):
        return [event.ruling.reason for event in self.told("ruling")]

    def do(self, *moves, at_s=None):
        for move in moves:
            self.history = self.history.after(replace(move, at_s=self.now_s if at_s is None else at_s))
            self.events += self.history.events
            self.now_s = max(self.now_s, self.game.now_s)
        return self

    def refuses(self, move, saying):
        with pytest.raises(RefusedError, match=saying):
            self.do(move)
        return self

    def wait(self, seconds):
        self.now_s += seconds
        return self

    def call(self, word="moon"):
        return self.wait(1).do(Call(word))

    def sing(self, ruling=None, *, onset_s=None, lasts=3, others=()):
        """By default a good attempt at a new song, a second after the clock starts or the last one ends."""
        contest = self.game.contest
        onset_s = max(self.now_s, contest.starts_s) + 1 if onset_s is None else onset_s
        ruling = replace(ruling or good(next(self._new_songs)), onset_s=onset_s)
        return self.do(Sing(ruling, contest.wanted, others), at_s=onset_s + lasts)

    def run_out(self):
        return self.do(Elapse(), at_s=self.game.deadline_s)

    def roll(self, total):
        return self.do(Roll(total))

    def race_won_by(self, name, rolling=None, ruling=None):
        self.call().sing(ruling).do(Name(name))
        return self.roll(rolling) if rolling else self

    def stump(self):
        return self.call().run_out()

    def dispute(self, *, counts, attempt=None):
        return self.wait(1).do(Challenge(attempt)).wait(30).do(Answer(counts))


def at_the_challenge(**options):
    """Bo has reached Finish. Cy is second, so Di is the Challenger, and Ann is last."""
    positions = {"Ann": 1, "Bo": 38, "Cy": 36, "Di": 35}
    return Table("Ann,Bo,Cy,Di", at=positions, **options).race_won_by("Bo", rolling=2)


def at_sudden_death(**options):
    """Bo and Di are at Finish."""
    return at_the_challenge(**options).stump().sing().roll(5)


def with_card(card, sides="Ann,Bo,Cy", **options):
    """Bo has just landed on the clef at 10."""
    at = {"Bo": 5} | options.pop("at", {})
    return Table(sides, at=at, clefs=[10], deck=[card], **options).race_won_by("Bo", rolling=5)
