"""Every moment of a chip game that has a screen of its own. Each takes a `Host` and a `Cast`."""

from dataclasses import replace
from typing import NamedTuple, get_args

from judge.games import _moves as moves
from judge.games.chips._deck import Category, Chip, Item
from judge.games.chips._moves import GotIt, Spin
from tests.chip_game.driver import thing
from tests.web.scenes import MANY


class Cast(NamedTuple):
    teams: str
    item: Item
    question: Item
    misses: tuple[str, ...]


def _filled(words):
    return (f"{words} " * 200)[:200].strip().ljust(200, "!")


_PETS = (
    "dog/puppy cat rabbit/bunny hamster parrot goldfish tortoise pony ferret gerbil snake lizard canary duck"
)
_ANSWERS = tuple(tuple(ways.split("/")) for ways in _PETS.split())
PLAIN = Cast(
    "Reds=Ann+Bo,Blues=Cy+Di,Greens",
    thing("Lighthouse", "beacon"),
    Item("Name 3 pets", _ANSWERS, 3),
    ("a candle", "is it a rocket", "chimney", "the Eiffel Tower"),
)
CROWDED = Cast(
    ",".join(f"{MANY[team]}={MANY[4 + team]}+Number {team}" for team in range(4)),
    Item(_filled("Whistling Wombats Mow the Lawn"), (("lighthouse", _filled("another way to say it")),)),
    Item(_filled("Name 7 Wonderful Mammals Who Meow"), (*_ANSWERS, (_filled("woolly mammoth"),)), 7),
    (_filled("could it be something or other"), *(f"wrong guess {each}" for each in "abcdefgh")),
)


def _begin(host, cast, *categories):
    """The chips are of these categories in turn."""
    items = {name: (cast.question if name == "Big Question" else cast.item,) for name in categories}
    kinds = [categories[number % len(categories)] for number in range(40)]
    deck = tuple(Chip(str(place), kind, place % 5 + 1, items[kind]) for place, kind in enumerate(kinds))
    return host.begin_chips(deck, cast.teams)


def _miss(host, cast):
    for words in cast.misses:
        host.say(words)
    return host


def ready(host, cast):
    _begin(host, cast, "Panto-Mime")


def spinning(host, cast):
    _miss(_begin(host, cast, "Motor Mouth").do(Spin()), cast)


def seven_words(host, cast):
    _miss(_begin(host, cast, "7 Words").do(Spin()).say("tall lamp beside sea", "yes"), cast)


def big_question(host, cast):
    _miss(_begin(host, cast, "Big Question").do(Spin()).say("a puppy and a hamster"), cast)


def big_steal(host, cast):
    big_question(host, cast)
    host.do(moves.GiveUp()).say("parrot").say("dog")


def unsure_of_a_pet(host, cast):
    big_question(host, cast)
    host.say("pony", sureness="likely")


def big_question_lost(host, cast):
    questions = cast.question, replace(cast.question, prompt="Name 3 more")
    host.begin_chips((Chip("1", "Big Question", 2, questions),), cast.teams)
    host.do(Spin(), moves.GiveUp(), moves.GiveUp())


def foul(host, cast):
    _begin(host, cast, "Hum Along").do(Spin()).say("oh come on", "yes").say(cast.misses[0])


def whose_voice(host, cast):
    _begin(host, cast, "Panto-Mime").do(Spin()).say("a tall one", "maybe")


def won(host, cast):
    _begin(host, cast, "7 Words").do(Spin()).say("it's a lighthouse")


def later(host, cast):
    """With chips of every category, some of which have been won."""
    _begin(host, cast, *get_args(Category))
    for _ in range(4):
        host.do(Spin(), *[GotIt()] * host.game.turn.item.needed)


def dispute(host, cast):
    _miss(_begin(host, cast, "Motor Mouth").do(Spin()), cast._replace(misses=cast.misses[:2]))
    host.say("lighthouse").do(moves.Challenge())


def disputed_foul(host, cast):
    _begin(host, cast, "Motor Mouth").do(Spin()).say("it's a lighthouse", "yes").do(moves.Challenge())


def winner(host, cast):
    host.begin_chips((Chip("1", "Hum Along", 3, (cast.item,)),), cast.teams).do(Spin(), GotIt())


SCENES = [
    each
    for name, each in list(globals().items())
    if name[0].islower() and getattr(each, "__module__", "") == __name__
]
