"""Listens again to a few words that may be meant for the judge, this time knowing what to expect.

Whisper is made to write the lead-in or "Judge". How reluctant it is tells whether that was said at all.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from judge.audio._chunks import Samples
from judge.hearing import _phrasebook as book
from judge.hearing._clauses import tokens_of
from judge.hearing._continuation import Continuation
from judge.hearing._grammar import SOUNDS_RIGHT, Reading, is_plain, read
from judge.hearing._meanings import Guess, guesses, usual_guesses
from judge.hearing._whisper import Encoded, Whisper
from judge.hearing._word_choice import choose_word, first_clause, points_for, weighed

_MOST_TOKENS = 7  # a phrase of three words, or "it was" and a name
# Reluctance, in natural-log odds, up to which an address counts as said.
_PLAIN_RELUCTANCE = 12.0  # "the tiger was" and "the bigger world is" get 17 or more
_CASUAL_RELUCTANCE = 3.5  # "the world is" and "my work is" get 7 or more
_WAKE_RELUCTANCE = 3.7  # a real "George" or "Josh" gets 5 or more
_WORTH_THE_LARGER_MODEL = 4.0  # the smaller one may be this much more reluctant still

_SURE_SHARE = 0.98  # the larger model seldom overturns a word that has this much
_SURE_POINTS = -2.5
_PHRASE_POINTS = -4.0  # players seldom give a phrase, and Whisper often splits a word

_RIVALS = 3  # each costs a pass of the decoder
_LIKENESS_WEIGHT = 4.0
_SYNONYM_POINTS = -1.5
_LEAST_LIKENESS = 0.3
# How far an order's odds may fall short of those of what Whisper wrote of its own accord.
_MOST_SHORTFALL = 4.0
_MOST_BARE_SHORTFALL = -1.0  # without "Judge", it may be anything
_SHORTFALL_FOR_LIKENESS = 6.0  # this much more if they sound the same


class _Hearing(NamedTuple):
    whisper: Whisper
    encoded: Encoded
    rest: Continuation


@dataclass(frozen=True, eq=False)
class Stretch:
    samples: Samples
    opening: str  # what comes before the address, such as "OK, so"
    reading: Reading


def hear_again(stretch: Stretch, models: Sequence[Whisper], names: Sequence[str]) -> Reading | None:
    """The better reading, or None if the judge was not addressed. The smallest model comes first."""
    reading = stretch.reading
    given = _given(stretch)
    hearings: list[_Hearing] = []
    reluctances = []
    for whisper in models:
        encoded = whisper.encode_briefly(stretch.samples)
        hearings.append(_Hearing(whisper, encoded, whisper.carry_on(encoded, given, _MOST_TOKENS)))
        skipped = len(whisper.vocabulary.encode(" " + stretch.opening)) if stretch.opening else 0
        skipped += reading.address[:1] in (("the",), ("my",))  # either will do
        reluctances.append(hearings[-1].rest.reluctance(skipped))
        if reading.address_likeness < 1 and reluctances[0] > _allowance(reading) + _WORTH_THE_LARGER_MODEL:
            return None
        if reading.is_announcement and not reluctances[0] and _is_sure(reading, hearings[0]):
            break
    if reading.address_likeness < 1 and weighed(reluctances) > _allowance(reading):
        return None
    if reading.kind == "unfinished" or reading.spelled:
        return reading
    return _trigger(reading, hearings) if reading.is_announcement else _order(reading, given, hearings, names)


def _given(stretch: Stretch) -> str:
    reading = stretch.reading
    address = " ".join(reading.address).replace(book.WAKE_WORD, book.WAKE_WORD + ",")
    text = " ".join(filter(None, (stretch.opening, address, *reading.stalling)))
    return text[:1].upper() + text[1:]


def _allowance(reading: Reading) -> float:
    if not reading.is_announcement:
        return _WAKE_RELUCTANCE
    return _PLAIN_RELUCTANCE if is_plain(reading.address) else _CASUAL_RELUCTANCE


def _is_sure(reading: Reading, hearing: _Hearing) -> bool:
    if reading.kind != "word":
        return False
    choice = choose_word(hearing.whisper.vocabulary, [hearing.rest], [reading.text])
    return choice.word == reading.text and choice.share >= _SURE_SHARE and choice.points >= _SURE_POINTS


def _trigger(first: Reading, hearings: Sequence[_Hearing]) -> Reading | None:
    rests = [hearing.rest for hearing in hearings]
    readings = [next(iter(read(tokens_of(" ".join(first.address) + rest.text), [])), None) for rest in rests]
    last = readings[-1]
    if last and last.spelled:
        return replace(first, kind="word", text=last.text, spelled=True)
    words = [each.text for each in (first, *readings) if each and each.kind == "word"]
    if not words and not (last and last.kind == "phrase"):
        return None
    choice = choose_word(hearings[0].whisper.vocabulary, rests, words)
    is_several = last and last.kind in ("phrase", "other") and last.text
    if last and is_several and points_for(last.text, rests) + _PHRASE_POINTS > choice.points:
        return replace(first, kind=last.kind, text=last.text)
    return replace(first, kind="word", text=choice.word)


def _order(first: Reading, given: str, hearings: Sequence[_Hearing], names: Sequence[str]) -> Reading | None:
    only_names = not first.address
    heard = [first.heard, *(first_clause(hearing.rest.text) for hearing in hearings)]
    likenesses: dict[Guess, float] = dict.fromkeys(usual_guesses(names, only_names=only_names), 0.0)
    for keys in filter(None, heard):
        for guess in guesses(keys, names, only_names=only_names):
            way = guess._replace(likeness=0.0)
            likenesses[way] = max(likenesses.get(way, 0.0), guess.likeness)

    def bonus(way: Guess) -> float:
        is_synonym = way.meaning.kind == "command" and way.phrase != (way.meaning.text,)
        return _LIKENESS_WEIGHT * (likenesses[way] - 1) + _SYNONYM_POINTS * is_synonym

    def rough(way: Guess) -> float:
        return weighed([max(map(hearing.rest.odds_of, way.writings)) for hearing in hearings]) + bonus(way)

    rivals = sorted(
        (way for way in likenesses if likenesses[way] >= _LEAST_LIKENESS), key=rough, reverse=True
    )
    odds = {way: weighed([_odds(hearing, given, way) for hearing in hearings]) for way in rivals[:_RIVALS]}
    if best := max(odds, key=lambda way: odds[way] + bonus(way), default=None):
        shortfall = weighed([hearing.rest.own_odds() for hearing in hearings]) - odds[best]
        most = _MOST_BARE_SHORTFALL if only_names else _MOST_SHORTFALL
        if (
            shortfall <= most + _SHORTFALL_FOR_LIKENESS * likenesses[best]
            or likenesses[best] >= (1 + SOUNDS_RIGHT) / 2
        ):
            return replace(first, kind=best.meaning.kind, text=best.meaning.text)
    # Only someone who plainly said "Judge" is told that they were not understood.
    is_addressed = first.address and first.address_likeness == 1 and first.kind != "other"
    return replace(first, kind="unclear", text=" ".join(heard[-1] or first.heard)) if is_addressed else None


def _odds(hearing: _Hearing, given: str, way: Guess) -> float:
    writing = max(way.writings, key=hearing.rest.odds_of)
    if len(hearing.whisper.vocabulary.encode(" " + writing)) == 1 or way.phrase == tuple(
        first_clause(hearing.rest.text)
    ):
        return hearing.rest.odds_of(writing)
    return hearing.whisper.score(hearing.encoded, given, writing)
