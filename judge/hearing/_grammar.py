"""Finds what was said to the judge among the words of a take. It needs no sound and no model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from judge.hearing import _phrasebook as book
from judge.hearing._clauses import Break, Clauses, Token
from judge.hearing._common_words import song_counts
from judge.hearing._likeness import likeness
from judge.hearing._meanings import guesses
from judge.hearing._orders import Kind, Menu
from judge.hearing._phrasebook import Phrase
from judge.hearing._spelling import letters_in, word_spelled
from lyric_corpus._pronounce import listed, sound_alike, sound_of

_MAY_BE_WAKE_WORD = 0.45  # "touch", "Josh" and "George" are closer than this, and get a second hearing
_MAY_BE_LEAD_IN = 0.52  # in an echoing room Whisper writes "a trigger where this" or "that web is"
_MAY_BE_SHORT_LEAD_IN = 0.35
_SHORT_LEAD_IN_WORDS = (2, 3, 4)
SOUNDS_RIGHT = 0.75  # one wrong sound in four, or two near ones in three
_COMMONEST_HEAD_START = 0.12  # about one sound
_MAY_BE_GREETING = 0.65
_MAY_BE_NAME = 0.45
_LONGEST_PHRASE = 3  # words; more is a remark
_LONGEST_COMMAND = 6
_LONGEST_UNCLEAR = 3


@dataclass(frozen=True)
class Reading:
    """Words that may be meant for the judge. `unfinished` has only its address; `other` means nothing."""

    kind: Kind | Literal["unfinished", "other"]
    text: str
    start: int  # the address, which is a lead-in or the wake word, runs from here to the body
    body: range
    address: Phrase = ()  # as it should have been heard
    address_likeness: float = 1.0
    body_likeness: float = 1.0
    spelled: bool = False
    stalling: Phrase = ()  # between the address and the body, such as "um"
    heard: Phrase = ()  # the body of a command, a name or a total
    in_past_tense: bool = False  # "that trigger word was mean", unless "is" was misheard

    @property
    def is_announcement(self) -> bool:
        return self.address not in ((), (book.WAKE_WORD,))


def read(
    tokens: Sequence[Token], menu: Menu, *, asking_who: bool = False, correcting: bool = False
) -> list[Reading]:
    words = Clauses(tokens)
    readings: list[Reading] = []
    place = 0
    while place < len(words):
        may_begin = _follows_only_openers(words, place, Break.COMMA) or _follows_greeting(words, place)
        reading = _addressed(words, place, menu) if may_begin else None
        if reading and reading.is_announcement and not menu.is_for_songs:
            reading = None
        is_exact = reading is not None and reading.address_likeness == 1
        if correcting and not is_exact and words.before(place) == Break.STOP:
            reading = _bare_spelling(words, place) or reading
        if reading:
            readings.append(reading)
            # A doubtful reading must not hide a plain one that begins within it.
            is_firm = reading.address_likeness == 1 and reading.kind != "other"
            place = max(reading.start, reading.body.stop - 1 if is_firm else 0)
        place += 1
    has_name = any(reading.kind == "name" and reading.body_likeness == 1 for reading in readings)
    is_addressed = any(reading.address_likeness == 1 for reading in readings)
    bare = _bare_name(words, menu) if asking_who and not has_name and not is_addressed else []
    if bare and bare[0].kind == "name":
        return bare
    if menu.is_for_songs and not is_addressed and not any(reading.is_announcement for reading in readings):
        readings = [*_faint_announcement(words), *readings]
    if menu.awaits_go and not readings and 0 < len(words) <= _LONGEST_UNCLEAR:
        # The two words are so short that Whisper may run them into one: "Chachkao".
        readings = [Reading("other", "", 0, range(len(words)), (book.WAKE_WORD,), _MAY_BE_WAKE_WORD)]
    # Almost any few words are a little like some name, so that must not hide a garbled lead-in.
    return [*readings, *bare]


def _faint_announcement(words: Clauses) -> Iterator[Reading]:
    """A take as short as "the word is moon" needs less likeness: Whisper writes "where did moon"."""
    last = len(words) - 1
    if last in _SHORT_LEAD_IN_WORDS and not any(
        words.after(place, book.LEAD_IN_BEGINNINGS) for place in range(last)
    ):
        alike = likeness(words.keys[:last], book.SHORT_LEAD_IN)
        if _MAY_BE_SHORT_LEAD_IN <= alike < 1:
            yield Reading("word", words.keys[last], 0, range(last, last + 1), book.SHORT_LEAD_IN, alike)


def _addressed(words: Clauses, place: int, menu: Menu) -> Reading | None:
    """The likeliest address: "so the trigger word is" sounds like a lead-in, but holds a better one."""
    starts = range(place, min(words.past(place, book.OPENERS) + 1, len(words)))
    found = (each for start in starts for each in (_call(words, start, menu), _announcement(words, start)))
    return max(filter(None, found), key=lambda each: each.address_likeness, default=None)


def _follows_only_openers(words: Clauses, place: int, since: Break = Break.STOP) -> bool:
    """Whether only the likes of "OK, so" come before it in its sentence, or since a lesser break."""
    while words.before(place) < since:
        place -= 1
        if words.keys[place] not in book.OPENERS:
            return False
    return True


def _follows_greeting(words: Clauses, place: int) -> bool:
    """Whether it is the "judge" of a take that begins with a misheard "OK judge"."""
    return words.keys[place] == book.WAKE_WORD and likeness(words.keys[:place], ["okay"]) >= _MAY_BE_GREETING


def _announcement(words: Clauses, start: int) -> Reading | None:
    for stop, lead_in, alike in _lead_ins(words, start):
        if alike < 1 and not _follows_only_openers(words, start):
            continue
        # "I know, the word is hard" goes on from a comma. "I know, the trigger word is moon" is plain.
        if not is_plain(lead_in) and not _follows_only_openers(words, start):
            continue
        if reading := _trigger(words, start, stop, lead_in):
            in_past_tense = words.keys[stop - 2 : stop] == ("word", "was")
            return replace(reading, address_likeness=alike, in_past_tense=in_past_tense)
    return None


def _lead_ins(words: Clauses, start: int) -> Iterator[tuple[int, Phrase, float]]:
    """Where a lead-in ends, which it is, and how like it the words sound."""
    exact = words.after(start, (*book.PLAIN_LEAD_INS, *book.CASUAL_LEAD_INS))
    if exact and words.keys[exact - 1] != "word":
        yield exact, words.keys[start:exact], 1.0
        if words.keys[exact - 1] == "is":
            return
    rough = (
        (likeness(words.keys[start:stop], lead_in), stop, lead_in)
        for lead_in in book.USUAL_LEAD_INS
        for stop in range(start + 2, min(start + len(lead_in) + 2, len(words)) + 1)
    )
    # "The trigger word his moon" has lost its "is", but "trigger word: his" has none to lose.
    alike, stop, lead_in = max(
        (each for each in rough if not exact or exact < each[1] < len(words)),
        key=lambda each: each[0] + _COMMONEST_HEAD_START * (each[2] == book.USUAL_LEAD_INS[0]),
        default=(0.0, 0, ()),
    )
    if any(words.after(later, book.LEAD_IN_BEGINNINGS) for later in range(start + 1, stop - 1)):
        alike = 0.0
    if alike >= _MAY_BE_LEAD_IN and (not exact or likeness(words.keys[exact:stop], ["is"]) >= 0.5):
        yield stop, lead_in, alike
    elif exact and words.keys[exact - 1] == "word":
        yield exact, words.keys[start:exact], 1.0


def is_plain(lead_in: Phrase) -> bool:
    return lead_in in book.PLAIN_LEAD_INS or lead_in[0] == book.WAKE_WORD


def _trigger(words: Clauses, start: int, place: int, lead_in: Phrase) -> Reading | None:
    """What follows a lead-in that ends at `place`."""
    first = _past_stalling(words, place)
    reading = _trigger_at(words, start, first, lead_in)
    return reading and replace(reading, stalling=words.keys[place:first])


def _trigger_at(words: Clauses, start: int, place: int, lead_in: Phrase) -> Reading | None:
    if place == len(words):
        return Reading("unfinished", "", start, range(place, place), lead_in)
    if words.after(place, (*book.PLAIN_LEAD_INS, *book.CASUAL_LEAD_INS)):
        return None  # a fresh start
    if spelling := _spelling(words, place):
        return Reading("word", spelling[0], start, range(place, spelling[1]), lead_in, spelled=True)

    stop = words.next_break(place, Break.COMMA)
    parts = _without_courtesy(words.keys[place:stop])
    word = _one_word(words, place, place + len(parts))
    if word is None:
        # "The trigger word was hard" has no "is", and nor has "trigger word: moon".
        is_phrase = is_plain(lead_in) and parts[0] not in book.REMARK_OPENERS
        is_phrase &= lead_in[-1] != "word" or words.before(place) >= Break.COMMA
        if len(parts) > _LONGEST_PHRASE:
            return None
        return Reading(
            "phrase" if is_phrase else "other", " ".join(parts), start, range(place, stop), lead_in
        )

    if spelling := _spelling(words, words.after(stop, book.SPELLING_LEAD_INS) or stop):
        return Reading("word", spelling[0], start, range(place, spelling[1]), lead_in, spelled=True)
    while stop < len(words) and _is_repeat(words, stop, word):
        stop += 1
    is_correction = (
        words.keys[stop : stop + 1] == ("not",) and words.next_break(stop, Break.COMMA) == stop + 2
    )
    if not (is_plain(lead_in) or is_correction or _ends_sentence(words, stop)):
        return None
    return Reading("word", word, start, range(place, stop), lead_in)


def _past_stalling(words: Clauses, place: int) -> int:
    place = words.past(place, book.HESITATIONS)
    stop = words.after(place, book.STALLS)
    if stop is None or (stop == place + 1 and words.before(stop) != Break.COMMA):
        return place
    rest = words.past(stop, book.HESITATIONS)
    is_one_word = words.next_break(rest, Break.COMMA) == rest + 1
    return _past_stalling(words, rest) if stop > place + 1 or is_one_word else place


def _ends_sentence(words: Clauses, stop: int) -> bool:
    return words.before(words.after(stop, (*book.COURTESIES, ("go",))) or stop) == Break.STOP or (
        words.before(stop) == Break.STOP
    )


def _is_repeat(words: Clauses, place: int, word: str) -> bool:
    """ "Moon, moon." A song that begins with the word has more to it."""
    is_last = words.before(place + 1) == Break.STOP and words.keys[place + 1 : place + 2] != (word,)
    return is_last and sound_alike(words.keys[place], word)


def _one_word(words: Clauses, start: int, stop: int) -> str | None:
    keys = words.keys[start:stop]
    if all(sound_alike(key, keys[0]) for key in keys) and "".join(keys) not in song_counts():
        return keys[0]
    if "".join(keys) in song_counts():
        return "".join(keys)
    if all(words.before(place) == Break.HYPHEN for place in range(start + 1, stop)):
        return "-".join(keys)
    return None


def _spelling(words: Clauses, place: int) -> tuple[str, int] | None:
    """The word spelled from here, and where its letters end."""
    _, most = letters_in(words.keys[place:])
    for stop in range(place + most, place + 1, -1):
        letters, used = letters_in(words.keys[place:stop])
        if place + used == stop and words.before(stop) >= Break.COMMA:
            return word_spelled(letters), stop
    return None


def _is_word(letters: str) -> bool:
    """Letters with no lead-in must make a word. "I, I, I" is a stammer or a song."""
    return len(set(letters)) > 1 and (
        letters in song_counts() or (len(letters) > 2 and bool(listed(letters)))
    )


def _bare_spelling(words: Clauses, start: int) -> Reading | None:
    """ "L-O-V-E", "no, it's L-O-V-E" or "love, L-O-V-E"."""
    if start and len(words.keys[start - 1]) == 1:  # Whisper writes some garble as "N.R.O.D."
        return None
    opened = words.past(start, book.OPENERS)
    led_in = words.after(opened, book.SPELLING_LEAD_INS) or opened
    for place in (start, led_in, opened + 1):
        if (spelling := _spelling(words, place)) and words.before(spelling[1]) == Break.STOP:
            word, stop = spelling
            if _is_word(word) and (place <= led_in or likeness([words.keys[opened]], [word]) >= 0.5):
                return Reading("word", word, start, range(place, stop), spelled=True)
    return None


def _call(words: Clauses, start: int, menu: Menu) -> Reading | None:
    """ "Judge", and what follows it."""
    wake = (book.WAKE_WORD,)
    alike = likeness(words.keys[start : start + 1], wake)
    if not sound_of(words.keys[start]):  # Whisper falls into Chinese on a short, unclear sound
        alike = _MAY_BE_WAKE_WORD
    if alike < _MAY_BE_WAKE_WORD or not (
        _follows_only_openers(words, start) or _follows_greeting(words, start)
    ):
        return None
    place = words.past(start + 1, book.HESITATIONS | {book.WAKE_WORD})
    if place == len(words):
        return Reading("unfinished", "", start, range(place, place), wake, alike)
    reading = _word_after_wake(words, start, place) or _short_order(words, start, place, menu)
    return reading and replace(reading, address_likeness=min(alike, reading.address_likeness))


def _word_after_wake(words: Clauses, start: int, place: int) -> Reading | None:
    opened = words.past(place, book.OPENERS)
    if stop := words.after(opened, book.SPELLING_LEAD_INS):
        lead_in = (book.WAKE_WORD, *words.keys[opened:stop])
        is_request = any(key.startswith("spel") for key in lead_in)
        reading = _trigger(words, start, stop, lead_in)
        if reading and (reading.spelled or is_request):
            return reading
    if (spelling := _spelling(words, opened)) and _is_word(spelling[0]):
        return Reading(
            "word", spelling[0], start, range(opened, spelling[1]), (book.WAKE_WORD,), spelled=True
        )
    if stop := words.after(opened, book.LEAD_INS_AFTER_WAKE):
        return _trigger(words, start, stop, (book.WAKE_WORD, *words.keys[opened:stop]))
    for stop, lead_in, alike in _lead_ins(words, opened):
        if reading := _trigger(words, start, stop, (book.WAKE_WORD, *lead_in)):
            return replace(reading, address_likeness=alike)
    return None


def _short_order(words: Clauses, start: int, place: int, menu: Menu) -> Reading | None:
    wake = (book.WAKE_WORD,)
    end = words.next_break(place, Break.STOP)
    # The longest comes first, because "no, wait" is not "no".
    bodies = [
        range(first, stop)
        for stop in range(min(end, place + _LONGEST_COMMAND), place, -1)
        for first in (place, words.after(place, book.REQUESTS), words.past(place, book.OPENERS))
        if first is not None and first < stop and words.before(stop) >= Break.COMMA
    ]
    if not bodies:
        return None
    closest = [(guesses(_plain_body(words, body), menu)[0], body) for body in bodies]
    guess, body = max(closest, key=lambda each: each[0].likeness)
    reading = Reading(*guess.meaning, start, range(place, body.stop), wake, body_likeness=guess.likeness)
    if guess.likeness >= SOUNDS_RIGHT:
        return replace(reading, heard=_plain_body(words, body))
    body = bodies[0]
    if len(body) > _LONGEST_UNCLEAR + 1:
        return None
    is_unclear = words.before(place) >= Break.COMMA and words.keys[place] not in book.NOT_ADDRESSING
    is_unclear &= end - place <= _LONGEST_UNCLEAR and end == len(words)
    heard = _plain_body(words, body)
    return replace(
        reading, kind="unclear" if is_unclear else "other", text=" ".join(heard), body=body, heard=heard
    )


def _bare_name(words: Clauses, menu: Menu) -> list[Reading]:
    if not menu.names or not 0 < len(words) <= _LONGEST_COMMAND:
        return []
    starts = [first for first in (0, words.past(0, book.OPENERS)) if first < len(words)]
    bodies = [_plain_body(words, range(first, len(words))) for first in starts]
    found = [(guess, body) for body in bodies for guess in guesses(body, menu, only_names=True)]
    if not found:
        return []
    guess, heard = max(found, key=lambda each: each[0].likeness)
    if guess.likeness < _MAY_BE_NAME:
        return []
    reading = Reading(*guess.meaning, 0, range(len(words)), body_likeness=guess.likeness, heard=heard)
    return [
        reading if guess.likeness >= SOUNDS_RIGHT else replace(reading, kind="other", text=" ".join(heard))
    ]


def _plain_body(words: Clauses, body: range) -> Phrase:
    keys = _without_courtesy(words.keys[body.start : body.stop])
    return keys[:1] if len(set(keys)) == 1 else keys  # "yes, yes"


def _without_courtesy(keys: Phrase) -> Phrase:
    for courtesy in book.COURTESIES:
        if len(keys) > len(courtesy) and keys[-len(courtesy) :] == courtesy:
            return keys[: -len(courtesy)]
    return keys
