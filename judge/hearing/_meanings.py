"""What the few words after "Judge" can mean: a command, a name or a total."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from judge.hearing import _phrasebook as book
from judge.hearing._likeness import likeness
from judge.hearing._orders import Kind, Menu
from judge.hearing._phrasebook import Phrase
from lyric_corpus._numbers import number_words
from lyric_corpus._words import word_keys

_HIGHEST_TOTAL = 12  # two dice
_NUMBERS = {tuple(number_words(str(number))): str(number) for number in range(101)}


class Meaning(NamedTuple):
    kind: Kind
    text: str


class Guess(NamedTuple):
    meaning: Meaning
    phrase: Phrase  # the way of saying it that came closest
    likeness: float

    @property
    def writings(self) -> list[str]:
        """How Whisper may write the phrase."""
        words = ["I" if key == "i" else key for key in self.phrase]
        if self.meaning.kind == "name":
            words = [word.capitalize() if word in word_keys(self.meaning.text) else word for word in words]
        in_digits = [_NUMBERS.get((word,), word) for word in words]
        return list(dict.fromkeys(map(" ".join, (words, in_digits))))


def guesses(keys: Sequence[str], menu: Menu, *, only_names: bool = False) -> list[Guess]:
    """Each meaning once, the one that sounds most like the words first."""
    said = tuple(keys)
    best: dict[Meaning, Guess] = {}
    for frame_before, phrase, frame_after, meaning in _ways(menu, only_names):
        stop = len(said) - len(frame_after)
        # "It was" must not make "it was Joe" sound like "it was Bo", so only what it frames is compared.
        if (
            said[: len(frame_before)] != frame_before
            or said[stop:] != frame_after
            or stop <= len(frame_before)
        ):
            continue
        core = said[len(frame_before) : stop]
        # The same spelling outranks the same sound: there may be both a Jon and a John.
        alike = 1.0 if core == phrase else min(likeness(core, phrase), 0.99)
        if meaning not in best or alike > best[meaning].likeness:
            best[meaning] = Guess(meaning, (*frame_before, *phrase, *frame_after), alike)
    found = [*best.values(), *([] if only_names or not menu.is_for_songs else _any_number(said))]
    return sorted(found, key=lambda guess: -guess.likeness)


def usual_guesses(menu: Menu, *, only_names: bool = False) -> list[Guess]:
    """Each meaning in its shortest form."""
    usual: dict[Meaning, Guess] = {}
    for before, phrase, after, meaning in _ways(menu, only_names):
        if not before and not after:
            usual.setdefault(meaning, Guess(meaning, phrase, 0.0))
    return list(usual.values())


def _any_number(said: Phrase) -> Iterator[Guess]:
    for frame in book.BEFORE_TOTAL:
        if said[: len(frame)] == frame and (rest := said[len(frame) :]):
            digits = (
                rest[0] if len(rest) == 1 and rest[0].isascii() and rest[0].isdigit() else _NUMBERS.get(rest)
            )
            if digits:
                yield Guess(Meaning("total", digits), said, 1.0)


@lru_cache(maxsize=4)
def _ways(menu: Menu, only_names: bool) -> list[tuple[Phrase, Phrase, Phrase, Meaning]]:
    ways: list[tuple[Phrase, Phrase, Phrase, Meaning]] = []
    if not only_names:
        for command, phrases in book.COMMANDS.items():
            if command not in menu.commands:
                continue
            meaning = Meaning("command", command)
            ways += [((), phrase, (), meaning) for phrase in phrases]
            if command not in ("yes", "no"):
                ways += [((), phrase, after, meaning) for phrase in phrases for after in book.OBJECTS]
        for total in map(str, range(1, _HIGHEST_TOTAL + 1) if menu.is_for_songs else ()):
            number = tuple(number_words(total))
            ways += [(before, number, (), Meaning("total", total)) for before in book.BEFORE_TOTAL]
    for place, name in enumerate(menu.names, 1):
        meaning, number = Meaning("name", name), tuple(number_words(str(place)))
        for before in book.BEFORE_NAME:
            for after in book.AFTER_NAME:
                ways += [((*before, *label), number, after, meaning) for label in book.BEFORE_PLACE]
                ways += [(before, phrase, after, meaning) for phrase in _called(name, menu.names)]
    return ways


def _called(name: str, names: Sequence[str]) -> list[Phrase]:
    """Whisper listens for English, so it never writes a name in another script."""
    keys = tuple(word_keys(name))
    letters = [letter for letter in name if letter.isalpha()]
    if not keys or not all(unicodedata.name(letter, "").startswith("LATIN") for letter in letters):
        return []
    if keys[0] == "the" and len(keys) > 1:
        return [keys, keys[1:]]
    is_alone_with_first_name = sum(word_keys(other)[:1] == [keys[0]] for other in names) == 1
    has_first_name = len(keys) > 1 and is_alone_with_first_name and keys[:1] not in book.BEFORE_PLACE
    return [keys, ("the", *keys), *([keys[:1]] if has_first_name else [])]
