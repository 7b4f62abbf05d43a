"""What one voice said in a turn. It is evidence: the game decides what counts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

from judge.games.chips._deck import Category, Item
from judge.ruling._giveaways import SMALL_WORDS, find_giveaways
from judge.ruling._guesses import find_answers
from lyric_corpus._words import word_keys

# Grades, and not probabilities, so that a saved game outlives any change to the hearing's thresholds.
# The middle two make a question. For a guess they say what its default is.
Sureness = Literal["no", "maybe", "likely", "yes"]

WITH_CLUES: tuple[Category, ...] = ("Motor Mouth", "7 Words")
_NO_WORD = re.compile(r"h*m+(hm+)*|u+[hm]+|erm?|[ao]+h+|oo+h*|(h[aeo]h?){2,}|hah?|h[eu]h")  # a hum or a laugh
_TUNE = re.compile(r"([dlnb](a+h?|oo+|u[hmn])|d[ei]e?|do|hum|tra)+")  # how Whisper writes a hummed tune
_SAME_BREATH_S = 0.4  # a longer gap parts "is it a" from the guess that follows


@dataclass(frozen=True)
class Spoken:
    text: str  # one word
    start_s: float
    end_s: float


@dataclass(frozen=True)
class Match:
    answer: int  # its place in the item's answers
    onset_s: float
    sureness: Sureness = "yes"


@dataclass(frozen=True, kw_only=True)
class Said:
    """One voice, with no long pause. It is all one team's: that whose clock ran when it began."""

    text: str
    onset_s: float
    words: tuple[Spoken, ...]  # without hums and laughter
    by_giver: Sureness
    guesses: tuple[Match, ...] = ()
    giveaways: tuple[Match, ...] = ()  # part of the answer, whoever said it
    is_garbled: bool = False  # a word was heard badly, and may have been written as two

    @classmethod
    def of(cls, spoken: Sequence[Spoken], by_giver: Sureness, item: Item, category: Category) -> Self:
        """Applies the word rules to one word or more."""
        owners = [place for place, word in enumerate(spoken) for _ in word_keys(word.text)]
        keys = [key for word in spoken for key in word_keys(word.text)]
        found = find_answers(item.answers, keys)
        guesses = [
            Match(answer, _onset_s(spoken, owners[words.start]), "yes" if is_sure else "likely")
            for answer, words, is_sure in found
        ]
        slips: list[tuple[int, bool]] = []
        if category in WITH_CLUES:
            # Another way to say the answer may be a fair clue, as couch is for sofa, so that is asked.
            slips = [(each.words.start, False) for each in found]
            slips += find_giveaways(_the_answer(item), keys)
        return cls(
            text=" ".join(word.text for word in spoken),
            onset_s=spoken[0].start_s,
            words=tuple(word for word in spoken if _is_a_word(word, category)),
            by_giver=by_giver,
            guesses=tuple(guesses),
            giveaways=tuple(
                Match(0, spoken[owners[place]].start_s, "yes" if is_sure else "maybe")
                for place, is_sure in sorted(dict(slips).items())
            ),
        )


def _the_answer(item: Item) -> str:
    """As the clue-giver reads it: the ways to say it that are in the prompt, or else the first."""
    ways, prompt = [way for ways in item.answers for way in ways], word_keys(item.prompt)
    return " ".join([way for way in ways if find_answers([[way]], prompt)] or ways[:1])


def _onset_s(spoken: Sequence[Spoken], first: int) -> float:
    """A guess begins with the small words that lead up to it: "is it a mouse?"."""
    while first and spoken[first].start_s - spoken[first - 1].end_s < _SAME_BREATH_S:
        if not SMALL_WORDS.intersection(word_keys(spoken[first - 1].text)):
            break
        first -= 1
    return spoken[first].start_s


def _is_a_word(word: Spoken, category: Category) -> bool:
    sounds = (_NO_WORD, _TUNE) if category == "Hum Along" else (_NO_WORD,)
    return any(not any(sound.fullmatch(key) for sound in sounds) for key in word_keys(word.text))
