"""Listens again to a few words that may be meant for the judge, this time knowing what to expect.

Whisper is made to write the lead-in or "Judge". How reluctant it is tells whether that was said at all.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from judge.audio._chunks import Samples
from judge.hearing import _phrasebook as book
from judge.hearing._announcements import is_plain
from judge.hearing._clauses import tokens_of
from judge.hearing._continuation import Continuation
from judge.hearing._grammar import read
from judge.hearing._likeness import likeness
from judge.hearing._meanings import Guess, guesses, usual_guesses
from judge.hearing._orders import Menu
from judge.hearing._reading import Reading
from judge.hearing._short_orders import SOUNDS_RIGHT
from judge.hearing._whisper import Encoded, Whisper
from judge.hearing._word_choice import choose_word, first_clause, points_for, weighed

_MOST_TOKENS = 7  # a phrase of three words, or "it was" and a name
# Reluctance, in natural-log odds, up to which an address counts as said.
_PLAIN_RELUCTANCE = 12.0  # "the tiger was" and "the bigger world is" get 17 or more
_CASUAL_RELUCTANCE = 2.5  # "the wood is" gets a little more, and "the world is" 7 or more
_WAKE_RELUCTANCE = 3.7  # a real "George" or "Josh" mostly gets 5 or more
_WAKE_RELUCTANCE_IN_TALK = 2.0
_MAY_BE_SHORTER = (("the", "trigger"), ("my", "trigger"))
_WORTH_THE_LARGER_MODEL = 4.0  # the smaller one may be this much more reluctant still

_SURE_SHARE = 0.98  # the larger model seldom overturns a word that has this much
_SURE_POINTS = -2.5
_SURELY_SAID = -0.5  # log-probability; a word that Whisper adds to a bare lead-in has far less
_PHRASE_POINTS = -3.0  # players seldom give a phrase, and Whisper often splits a word
_LEAST_LIKENESS_OF_SPLIT_WORD = 0.5  # "tight as" for "tigers"

_RIVALS = 3  # each costs a pass of the decoder
_LIKENESS_WEIGHT = 4.0
_SYNONYM_POINTS = -1.5
_LEAST_LIKENESS = 0.3
_SAME_SOUND = (1 + SOUNDS_RIGHT) / 2
# How far an order's odds may fall short of those of what Whisper wrote of its own accord.
_MOST_SHORTFALL = 4.0
_MOST_BARE_SHORTFALL = -1.0  # without "Judge", it may be anything
_SHORTFALL_FOR_LIKENESS = 6.0  # this much more if they sound the same


class _Hearing(NamedTuple):
    whisper: Whisper
    encoded: Encoded
    rest: Continuation
    reluctance: float  # to write the address


@dataclass(frozen=True, eq=False)
class Stretch:
    samples: Samples
    opening: str  # what comes before the address, such as "OK, so"
    reading: Reading
    ends_sentence: bool
    follows_talk: bool  # in the same take


def hear_again(stretch: Stretch, models: Sequence[Whisper], menu: Menu) -> Reading | None:
    """The better reading, or None if the judge was not addressed. The smallest model comes first."""
    smaller, *larger = models
    reading, hearing = _likeliest_address(stretch, smaller)
    hearings = [hearing]
    is_casual = reading.is_announcement and not is_plain(reading.address)
    is_doubtful = reading.address_likeness < 1 or is_casual
    allowance = _allowance(reading)
    # In the midst of talk, what first sounded like "George" or "the wood is" most likely was that.
    if stretch.follows_talk and reading.address_likeness < 1:
        if is_casual:
            return None
        if not reading.is_announcement:
            allowance = _WAKE_RELUCTANCE_IN_TALK
    if is_doubtful and hearing.reluctance > allowance + _WORTH_THE_LARGER_MODEL:
        return None
    if reading.address_likeness < 1 or hearing.reluctance or not _is_sure(reading, hearing):
        hearings += [_hear(each, each.encode_briefly(stretch.samples), stretch, reading) for each in larger]
    if is_doubtful and weighed([each.reluctance for each in hearings]) > allowance:
        return None
    if reading.spelled or (reading.kind == "unfinished" and not _had_its_word(reading, hearings)):
        return reading
    if reading.is_announcement:
        return _trigger(reading, hearings)
    if menu.is_for_songs and (announced := _announced_after_wake(reading, hearings[-1])):
        return _trigger(
            announced, [_hear(each.whisper, each.encoded, stretch, announced) for each in hearings]
        )
    if (reading.kind == "other" or is_doubtful) and not stretch.ends_sentence:  # "George, yes, of course"
        return None
    return _order(reading, _given(stretch.opening, reading), hearings, menu)


def _hear(whisper: Whisper, encoded: Encoded, stretch: Stretch, reading: Reading) -> _Hearing:
    rest = whisper.carry_on(encoded, _given(stretch.opening, reading), _MOST_TOKENS)
    skipped = len(whisper.vocabulary.encode(" " + stretch.opening)) if stretch.opening else 0
    skipped += reading.address[:1] in (("the",), ("my",))  # either will do
    return _Hearing(whisper, encoded, rest, rest.reluctance(skipped))


def _likeliest_address(stretch: Stretch, whisper: Whisper) -> tuple[Reading, _Hearing]:
    """A garbled lead-in is first taken to have "trigger" in it, but it may have been only "the word is"."""
    reading, encoded = stretch.reading, whisper.encode_briefly(stretch.samples)
    hearing = _hear(whisper, encoded, stretch, reading)
    is_garbled = reading.address_likeness < 1 and hearing.reluctance > _CASUAL_RELUCTANCE
    if is_garbled and stretch.ends_sentence and reading.address[-4:-2] in _MAY_BE_SHORTER:
        shorter = replace(reading, address=tuple(key for key in reading.address if key != "trigger"))
        other = _hear(whisper, encoded, stretch, shorter)
        if other.reluctance - _allowance(shorter) < hearing.reluctance - _allowance(reading):
            return shorter, other
    return reading, hearing


def _had_its_word(reading: Reading, hearings: Sequence[_Hearing]) -> bool:
    """Whether a garbled lead-in ran into its word, as in "that were disopen"."""
    rests = [hearing.rest for hearing in hearings]
    is_garbled = reading.is_announcement and reading.address_likeness < 1
    return is_garbled and all(first_clause(rest.text) and rest.own_odds() >= _SURELY_SAID for rest in rests)


def _announced_after_wake(first: Reading, hearing: _Hearing) -> Reading | None:
    """ "Judge, but where did blue" may turn out to be "Judge, the word is blue"."""
    again = read(tokens_of(" ".join(first.address) + "," + hearing.rest.text), Menu())
    if first.address and again and again[0].is_announcement and again[0].address_likeness == 1:
        return replace(first, kind=again[0].kind, text=again[0].text, address=again[0].address)
    return None


def _given(opening: str, reading: Reading) -> str:
    address = " ".join(reading.address).replace(book.WAKE_WORD, book.WAKE_WORD + ",")
    text = " ".join(filter(None, (opening, address, *reading.stalling)))
    return text[:1].upper() + text[1:]


def _allowance(reading: Reading) -> float:
    if not reading.is_announcement:
        return _WAKE_RELUCTANCE
    is_unmistakable = is_plain(reading.address) and not reading.in_past_tense
    return _PLAIN_RELUCTANCE if is_unmistakable else _CASUAL_RELUCTANCE


def _is_sure(reading: Reading, hearing: _Hearing) -> bool:
    if reading.kind != "word":
        return False
    choice = choose_word(hearing.whisper.vocabulary, [hearing.rest], [reading.text])
    return choice.word == reading.text and choice.share >= _SURE_SHARE and choice.points >= _SURE_POINTS


def _trigger(first: Reading, hearings: Sequence[_Hearing]) -> Reading | None:
    rests = [hearing.rest for hearing in hearings]
    readings = [
        next(iter(read(tokens_of(" ".join(first.address) + rest.text), Menu())), None) for rest in rests
    ]
    last = readings[-1]
    if last and last.spelled:
        return replace(first, kind="word", text=last.text, spelled=True)
    if first.kind == "word" and not any(each and each.text for each in readings):
        return first
    words = [each.text for each in (first, *readings) if each and each.kind == "word"]
    is_phrase = last is not None and last.kind == "phrase" and first.address_likeness >= SOUNDS_RIGHT
    if not words and not is_phrase:
        return None
    choice = choose_word(hearings[0].whisper.vocabulary, rests, words)
    is_several = last and last.kind in ("phrase", "other") and last.text
    if last and is_several:
        was_split = likeness([choice.word], last.text.split()) >= _LEAST_LIKENESS_OF_SPLIT_WORD
        if not (words or was_split) or points_for(last.text, rests) + _PHRASE_POINTS > choice.points:
            return replace(first, kind=last.kind, text=last.text)
    return replace(first, kind="word", text=choice.word)


def _order(first: Reading, given: str, hearings: Sequence[_Hearing], menu: Menu) -> Reading | None:
    only_names = not first.address
    heard = [first.heard, *(first_clause(hearing.rest.text) for hearing in hearings)]
    likenesses: dict[Guess, float] = dict.fromkeys(usual_guesses(menu, only_names=only_names), 0.0)
    for keys in filter(None, heard):
        for guess in guesses(keys, menu, only_names=only_names):
            way = guess._replace(likeness=0.0)
            likenesses[way] = max(likenesses.get(way, 0.0), guess.likeness)

    def bonus(way: Guess) -> float:
        is_synonym = way.meaning.kind == "command" and way.phrase != (way.meaning.text,)
        return _LIKENESS_WEIGHT * (likenesses[way] - 1) + _SYNONYM_POINTS * is_synonym

    def rough(way: Guess) -> float:
        return weighed([max(map(hearing.rest.odds_of, way.writings)) for hearing in hearings]) + bonus(way)

    # "Judge said yes" and "judge not" are only a few sounds from an order.
    is_remark = any(keys[0] in book.NEVER_AN_ORDER for keys in heard if keys)
    least = SOUNDS_RIGHT if is_remark else _LEAST_LIKENESS
    rivals = sorted((way for way in likenesses if likenesses[way] >= least), key=rough, reverse=True)
    odds = {way: weighed([_odds(hearing, given, way) for hearing in hearings]) for way in rivals[:_RIVALS]}
    if best := max(odds, key=lambda way: odds[way] + bonus(way), default=None):
        shortfall = weighed([hearing.rest.own_odds() for hearing in hearings]) - odds[best]
        most = _MOST_BARE_SHORTFALL if only_names else _MOST_SHORTFALL
        if shortfall <= most + _SHORTFALL_FOR_LIKENESS * likenesses[best] or likenesses[best] >= _SAME_SOUND:
            return replace(first, kind=best.meaning.kind, text=best.meaning.text)
    # Only someone who plainly said "Judge" is told that they were not understood.
    is_addressed = first.address and first.address_likeness == 1 and first.kind != "other"
    return replace(first, kind="unclear", text=" ".join(heard[-1] or first.heard)) if is_addressed else None


def _odds(hearing: _Hearing, given: str, way: Guess) -> float:
    rest = hearing.rest
    if likeness(first_clause(rest.text), way.phrase) >= _SAME_SOUND:  # "paws", "and do", "Beau"
        return rest.own_odds()
    writing = max(way.writings, key=rest.odds_of)
    if len(hearing.whisper.vocabulary.encode(" " + writing)) == 1:
        return rest.odds_of(writing)
    return hearing.whisper.score(hearing.encoded, given, writing)
