"""Reads the announcement of a trigger word: its lead-in, and the word, said or spelled."""

from collections.abc import Iterator
from dataclasses import replace

from judge.hearing import _phrasebook as book
from judge.hearing._clauses import Break, Clauses, follows_only_openers
from judge.hearing._common_words import song_counts
from judge.hearing._likeness import likeness
from judge.hearing._phrasebook import Phrase
from judge.hearing._reading import Reading
from judge.hearing._spelling import letters_in, word_spelled
from lyric_corpus._pronounce import listed, sound_alike

_MAY_BE_LEAD_IN = 0.52  # in an echoing room Whisper writes "a trigger where this" or "that web is"
_MAY_BE_SHORT_LEAD_IN = 0.35
_SHORT_LEAD_IN_WORDS = (2, 3, 4)
_COMMONEST_HEAD_START = 0.12  # about one sound
_LONGEST_PHRASE = 3  # words; more is a remark


def faint_announcement(words: Clauses) -> Iterator[Reading]:
    """A take as short as "the word is moon" needs less likeness: Whisper writes "where did moon"."""
    last = len(words) - 1
    if last in _SHORT_LEAD_IN_WORDS and not any(
        words.after(place, book.LEAD_IN_BEGINNINGS) for place in range(last)
    ):
        alike = likeness(words.keys[:last], book.SHORT_LEAD_IN)
        if _MAY_BE_SHORT_LEAD_IN <= alike < 1:
            yield Reading("word", words.keys[last], 0, range(last, last + 1), book.SHORT_LEAD_IN, alike)


def announcement_at(words: Clauses, start: int) -> Reading | None:
    for stop, lead_in, alike in _lead_ins(words, start):
        if alike < 1 and not follows_only_openers(words, start):
            continue
        # "I know, the word is hard" goes on from a comma. "I know, the trigger word is moon" is plain.
        if not is_plain(lead_in) and not follows_only_openers(words, start):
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
    parts = book.without_courtesy(words.keys[place:stop])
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


def bare_spelling(words: Clauses, start: int) -> Reading | None:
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


def word_after_wake(words: Clauses, start: int, place: int) -> Reading | None:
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
