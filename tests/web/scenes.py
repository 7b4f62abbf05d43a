"""Every moment of a game that has a screen of its own. Each takes a `Host` and the names of the sides."""

from dataclasses import replace

from judge.games.songs import _moves as moves
from judge.games.songs._board import Board
from judge.games.songs._cards import deck
from tests.players import until
from tests.web.hosting import PANCAKES, TRAIN, UNHURRIED, WHALE, accepted, rejected, unknown

FEW = ("Ann", "Bo", "Cy", "Grandpa Joe")
MANY = (
    "Great-Aunt Wilhelmina Featherstonehaugh",
    "The Magnificent Shower Singers",
    "Bartholomew Montgomery the Third",
    "Александра Константиновна",
    "Los Increíbles Cantantes del Sur",
    "Wolfeschlegelsteinhausenbergerdorff",
    "عبد الرحمن بن عبد العزيز",
    "Grandma and the Karaoke Kittens",
    "Oluwadamilare Adebayo-Williams",
    "Mum and Dad and the Dog",
)


def _begin(host, names, **setup):
    return host.begin(",".join(names), **{"board": Board.laid_out(len(names))} | setup)


def _with_card(host, names, kind):
    card = next(card for card in deck() if card.kind == kind)
    _begin(host, names, deck=(card,)).score(names[1], 5)


def _stump(host):
    host.do(moves.ChangeRules(replace(UNHURRIED, clock_seconds=1))).call().do(moves.ChangeRules(UNHURRIED))
    until(lambda: host.game.contest.kind == "proof")
    return host


def opening_roll(host, names):
    _begin(host, names, opening_roll=True)


def rolled_for_all(host, names):
    host.party.change_setting("real_dice", "off")
    _begin(host, names, opening_roll=True)
    host.party.change_setting("real_dice", "on")


def practice(host, names):
    _begin(host, names, practice=True).call()


def calling(host, names):
    _begin(host, names)


def countdown(host, names):
    _begin(host, names).do(moves.CountDown())


def race(host, names):
    _begin(host, names).score(names[1], 8, accepted(TRAIN)).score(names[2], 11, accepted(WHALE)).call()


def long_word(host, names):
    _begin(host, names).call("supercalifragilistic")


def rejection(host, names):
    _begin(host, names).call().sing(rejected())


def question(host, names):
    _begin(host, names).call().sing(unknown())


def naming(host, names):
    race(host, names)
    host.sing()


def rolling(host, names):
    _begin(host, names).call().sing().do(moves.Name(names[1]))


def scored(host, names):
    naming(host, names)
    host.do(moves.Name(names[0]), moves.Roll())


def known_voice(host, names):
    race(host, names)
    host.sing(singer=names[0])


def proof(host, names):
    _stump(_begin(host, names))


def sung_card(host, names):
    _with_card(host, names, "solo")


def dare(host, names):
    _with_card(host, names, "dare")


def instant_card(host, names):
    _with_card(host, names, "reverse")


def paused(host, names):
    _begin(host, names).call().do(moves.Pause())


def dispute(host, names):
    _begin(host, names).score(names[1]).do(moves.Challenge(), moves.Ballot(names[2], False))
    until(lambda: host.game.dispute.second_hearing)


def named_song(host, names):
    _begin(host, names).call().sing(rejected()).do(moves.Challenge())
    host.party.name_song("Pancakes for the Moon")
    until(lambda: host.game.dispute.named and host.game.dispute.second_hearing)


def tie_for_third(host, names):
    _begin(host, names, board=Board(6, ())).score(names[1], 6)


def the_challenge(host, names):
    tie_for_third(host, names)
    host.do(moves.Name(names[2]))


def sudden_death(host, names):
    the_challenge(host, names)
    _stump(host).sing(accepted(WHALE)).do(moves.Roll(6))


def winner(host, names):
    race(host, names)
    host.sing().do(moves.Name(names[0]), moves.Roll(3)).score(names[2], 9, accepted(PANCAKES))
    host.do(moves.EndEarly())


SCENES = [
    each
    for name, each in list(globals().items())
    if name[0] != "_" and getattr(each, "__module__", "") == __name__
]
