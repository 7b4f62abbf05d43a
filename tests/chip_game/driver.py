"""A table that tells the chip game what happens. Reds go first, with Ann, and the last team may steal."""

from dataclasses import replace

import pytest

from judge.games._house_rules import HouseRules
from judge.games._moves import Answer, Challenge, Elapse
from judge.games._refusal import RefusedError
from judge.games._sides import parse_sides
from judge.games.chips._deck import Chip, Item
from judge.games.chips._history import History
from judge.games.chips._moves import SEATS, ChipSetup, GotIt, Hear, Spin
from judge.games.chips._said import Said, Spoken

THINGS = ("mouse", "kettle", "giraffe", "pillow", "trumpet", "volcano", "penguin", "ladder")
PETS = Item("Name 3 pets", (("dog", "puppy"), ("cat",), ("rabbit", "bunny"), ("hamster",), ("parrot",)), 3)
THREE_TEAMS = "Reds=Ann+Bo,Blues=Cy+Di+Ed,Greens"
WORD_S = 0.3


def thing(prompt, *other_ways):
    return Item(prompt, ((prompt, *other_ways),))


def deck_of(category, *items, count=40, points=2):
    items = items or ((PETS,) if category == "Big Question" else (thing("mouse"),))
    return tuple(Chip(str(number), category, points, items) for number in range(count))


def spoken(text, from_s=0.0):
    return [
        Spoken(word, from_s + place * WORD_S, from_s + (place + 1) * WORD_S)
        for place, word in enumerate(text.split())
    ]


class Table:
    """Every chip asks for "mouse", or for three pets, unless a test brings its own."""

    def __init__(self, category="Motor Mouth", *items, sides=THREE_TEAMS, deck=None, seed=1, **setup):
        deck = deck_of(category, *items) if deck is None else deck
        sides = parse_sides(sides, SEATS)
        self.history = History.begin(
            ChipSetup(sides=sides, seed=seed, rules=HouseRules(), deck=deck, **setup)
        )
        self.events, self.log, self.now_s = list(self.history.events), [], 0.0

    @property
    def game(self):
        return self.history.game

    @property
    def turn(self):
        return self.game.turn

    @property
    def holders(self):
        return [team.name for team in self.game.teams if team.chips]

    @property
    def seconds_left(self):
        return self.game.buzzer_s - self.now_s

    def told(self, kind):
        return [event for event in self.events if event.type == kind]

    def reasons(self):
        return [event.ruling.reason for event in self.told("ruling")]

    def do(self, *moves, at_s=None):
        for move in moves:
            move = replace(move, at_s=self.now_s if at_s is None else at_s)
            self.history = self.history.after(move)
            self.log.append(move)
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

    def spin(self):
        return self.wait(1).do(Spin())

    def say(self, text, by_giver="no", *, from_s=None, sureness=None, is_garbled=False):
        """By default a second from now. The real word rules apply, unless `sureness` overrules them."""
        turn = self.game.played or self.turn
        words = spoken(text, self.now_s + 1 if from_s is None else from_s)
        said = replace(Said.of(words, by_giver, turn.item, turn.category), is_garbled=is_garbled)
        if sureness:
            said = replace(said, guesses=tuple(replace(each, sureness=sureness) for each in said.guesses))
        return self.do(Hear((said,), turn.item.prompt), at_s=words[-1].end_s)

    def clue(self, text, **options):
        return self.say(text, "yes", **options)

    def run_out(self):
        return self.do(Elapse(), at_s=self.game.deadline_s)

    def win(self):
        return self.spin().wait(1).do(*[GotIt()] * self.turn.item.needed)

    def lose(self):
        return self.spin().run_out().run_out()

    def dispute(self, *, counts, attempt=None):
        return self.wait(1).do(Challenge(attempt)).wait(30).do(Answer(counts))
