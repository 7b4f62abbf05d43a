"""Finds what was said to the judge among the words of a take. It needs no sound and no model."""

from collections.abc import Sequence
from dataclasses import replace

from judge.hearing import _phrasebook as book
from judge.hearing._announcements import announcement_at, bare_spelling, faint_announcement, word_after_wake
from judge.hearing._clauses import Break, Clauses, Token, follows_only_openers
from judge.hearing._likeness import likeness
from judge.hearing._orders import Menu
from judge.hearing._reading import Reading
from judge.hearing._short_orders import LONGEST_UNCLEAR, bare_name, short_order
from lyric_corpus._pronounce import sound_of

_MAY_BE_WAKE_WORD = 0.45  # "touch", "Josh" and "George" are closer than this, and get a second hearing
_MAY_BE_GREETING = 0.65


def read(
    tokens: Sequence[Token], menu: Menu, *, asking_who: bool = False, correcting: bool = False
) -> list[Reading]:
    words = Clauses(tokens)
    readings: list[Reading] = []
    place = 0
    while place < len(words):
        may_begin = follows_only_openers(words, place, Break.COMMA) or _follows_greeting(words, place)
        reading = _addressed(words, place, menu) if may_begin else None
        if reading and reading.is_announcement and not menu.is_for_songs:
            reading = None
        is_exact = reading is not None and reading.address_likeness == 1
        if correcting and not is_exact and words.before(place) == Break.STOP:
            reading = bare_spelling(words, place) or reading
        if reading:
            readings.append(reading)
            # A doubtful reading must not hide a plain one that begins within it.
            is_firm = reading.address_likeness == 1 and reading.kind != "other"
            place = max(reading.start, reading.body.stop - 1 if is_firm else 0)
        place += 1
    has_name = any(reading.kind == "name" and reading.body_likeness == 1 for reading in readings)
    is_addressed = any(reading.address_likeness == 1 for reading in readings)
    bare = bare_name(words, menu) if asking_who and not has_name and not is_addressed else []
    if bare and bare[0].kind == "name":
        return bare
    if menu.is_for_songs and not is_addressed and not any(reading.is_announcement for reading in readings):
        readings = [*faint_announcement(words), *readings]
    if menu.awaits_go and not readings and 0 < len(words) <= LONGEST_UNCLEAR:
        # The two words are so short that Whisper may run them into one: "Chachkao".
        readings = [Reading("other", "", 0, range(len(words)), (book.WAKE_WORD,), _MAY_BE_WAKE_WORD)]
    # Almost any few words are a little like some name, so that must not hide a garbled lead-in.
    return [*readings, *bare]


def _addressed(words: Clauses, place: int, menu: Menu) -> Reading | None:
    """The likeliest address: "so the trigger word is" sounds like a lead-in, but holds a better one."""
    starts = range(place, min(words.past(place, book.OPENERS) + 1, len(words)))
    found = (each for start in starts for each in (_call(words, start, menu), announcement_at(words, start)))
    return max(filter(None, found), key=lambda each: each.address_likeness, default=None)


def _follows_greeting(words: Clauses, place: int) -> bool:
    """Whether it is the "judge" of a take that begins with a misheard "OK judge"."""
    return words.keys[place] == book.WAKE_WORD and likeness(words.keys[:place], ["okay"]) >= _MAY_BE_GREETING


def _call(words: Clauses, start: int, menu: Menu) -> Reading | None:
    """ "Judge", and what follows it."""
    wake = (book.WAKE_WORD,)
    alike = likeness(words.keys[start : start + 1], wake)
    if not sound_of(words.keys[start]):  # Whisper falls into Chinese on a short, unclear sound
        alike = _MAY_BE_WAKE_WORD
    if alike < _MAY_BE_WAKE_WORD or not (
        follows_only_openers(words, start) or _follows_greeting(words, start)
    ):
        return None
    place = words.past(start + 1, book.HESITATIONS | {book.WAKE_WORD})
    if place == len(words):
        return Reading("unfinished", "", start, range(place, place), wake, alike)
    reading = word_after_wake(words, start, place) or short_order(words, start, place, menu)
    return reading and replace(reading, address_likeness=min(alike, reading.address_likeness))
