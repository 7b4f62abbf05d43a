"""The trigger word, and what counts as singing it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from judge._errors import InputError
from lyric_corpus._align import likeness_within
from lyric_corpus._pronounce import listed, sound_of, sound_of_all
from lyric_corpus._spotting import places_of
from lyric_corpus._words import is_one_word, word_keys

_MOST_LETTERS = 50
_PUNCTUATION = ' \t\n"“”.,!?'
_NEAR_MISS = 0.42  # Whisper errs by this much on sung words; one unsung word in seven comes as close
_COMPOUND_SOUNDS = 3  # an ending adds fewer sounds than this, and Whisper often gets endings wrong
_ENDING = re.compile(r"e?s|'s|ed|ing?|er|est|l?y")
_DROPS_ITS_E = re.compile(r".*[aeiouy].*e")  # love does; be and the do not make bed and thing
_LEAST_PART = 3  # letters in the other half of a compound


@dataclass(frozen=True)
class TriggerWord:
    text: str
    other_forms_count: bool = False

    @classmethod
    def parse(cls, text: str) -> Self:
        word = text.strip(_PUNCTUATION)
        if len(word) > _MOST_LETTERS or not is_one_word(word):
            shown = text if len(text) <= _MOST_LETTERS else text[:_MOST_LETTERS] + "…"
            raise InputError(
                f"The trigger must be one word, and {shown!r} is not. Give a single word, such as moon."
            )
        return cls(word)

    def places(self, keys: Sequence[str]) -> list[range]:
        """Where the word is, in any spelling that sounds the same."""
        places = list(places_of(self.text, keys))
        if self.other_forms_count:
            trigger = "".join(word_keys(self.text))
            places += [range(at, at + 1) for at, key in enumerate(keys) if is_made_from(key, trigger)]
        return places

    def other_form(self, keys: Sequence[str]) -> str | None:
        """A word that is made from the trigger or that it is made from: loved for love, sunshine for sun."""
        trigger = "".join(word_keys(self.text))
        for key in keys:
            short, long = sorted((trigger, key), key=len)
            if (
                short != long
                and len(short) >= 3
                and (long.startswith(short.removesuffix("e")) or long.endswith(short))
            ):
                return key
        return None

    def may_be_misheard_in(self, keys: Sequence[str]) -> bool:
        return self.likeness_in(keys) >= _NEAR_MISS

    def likeness_in(self, keys: Sequence[str]) -> float:
        """How nearly the words hold its sounds, from 0 to 1. A compound is no mishearing."""
        if self.places(keys):
            return 1.0
        longest = len(sound_of_all(word_keys(self.text))) + _COMPOUND_SOUNDS
        plain = [key for key in keys if not (self.other_form([key]) and len(sound_of(key)) >= longest)]
        return likeness_within(self.text, plain)


def is_made_from(one: str, other: str) -> bool:
    """Whether one word is the other with an ending, or with a second word joined on."""
    stem, whole = sorted((one, other), key=len)
    stems = {stem, stem + stem[-1:], re.sub("y$", "i", stem)}  # sings, running, cried
    if _DROPS_ITS_E.fullmatch(stem) and whole != stem[:-1] + "s":
        stems.add(stem[:-1])  # cared and caring, but not cars
    if any(whole.startswith(each) and _ENDING.fullmatch(whole[len(each) :]) for each in stems):
        return len(stem) >= 2 and stem != whole
    rests = {whole.removeprefix(stem), whole.removesuffix(stem)} - {whole}
    return len(stem) >= _LEAST_PART and any(len(rest) >= _LEAST_PART and listed(rest) for rest in rests)
