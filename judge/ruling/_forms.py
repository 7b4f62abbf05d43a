"""The forms of an English word: plurals and tenses."""

import re
from collections.abc import Iterable
from functools import lru_cache

from lyric_corpus._pronounce import listed, pronunciations

_ODD_PLURALS = (
    "child children, foot feet, goose geese, man men, woman women, mouse mice, louse lice, ox oxen, "
    "person people, tooth teeth, die dice, cactus cacti, octopus octopi, fungus fungi"
)
_ODD_TENSES = (
    "bite bit bitten, blow blew blown, break broke broken, bring brought, build built, buy bought, "
    "catch caught, come came, dig dug, draw drew drawn, drink drank drunk, drive drove driven, "
    "eat ate eaten, fall fell fallen, feed fed, fight fought, find found, fly flew flown, "
    "freeze froze frozen, give gave given, go went gone goes, grow grew grown, hang hung, "
    "hide hid hidden, hold held, lie lying, lose lost, make made, ride rode ridden, ring rang rung, "
    "run ran, see seen, sell sold, shake shook shaken, shoot shot, sing sang sung, sink sank sunk, "
    "sit sat, sleep slept, slide slid, speak spoke spoken, spin spun, stand stood, steal stole stolen, "
    "sting stung, sweep swept, swim swam swum, swing swung, take took taken, teach taught, tell told, "
    "think thought, throw threw thrown, tie tying, wake woke woken, wear wore worn, win won, "
    "write wrote written"
)
_SINGULAR, _PLAIN_VERB = (
    {form: plain for plain, *forms in map(str.split, table.split(",")) for form in forms}
    for table in (_ODD_PLURALS, _ODD_TENSES)
)
_PLURAL_ENDINGS = (("'s$", ""), ("(?<!s)s$", ""), ("(?<=[sxzho])es$", ""), ("ies$", "y"))
_CHANGED_PLURALS = (("ves$", "f"), ("ves$", "fe"), ("(?<=...)men$", "man"))  # their stem's sound changes
_TENSE = "(?:ing|(?<!e)ed)$"  # seed is not from see
_TENSE_ENDINGS = ((_TENSE, ""), (_TENSE, "e"), (rf"(.)\1{_TENSE}", r"\1"), ("ied$", "y"))
_VOICELESS = str.maketrans("zD", "sT")  # as house and mouth end, and houses and mouths do not
_LEAST_LETTERS = 3  # in a singular: bus is not from bu


@lru_cache(maxsize=4096)
def singulars(key: str) -> frozenset[str]:
    """The word, and what it may be the plural of."""
    stems = {stem for stem in _stems(key, _PLURAL_ENDINGS) if _begins_with(key, stem)}
    stems |= set(filter(listed, _stems(key, _CHANGED_PLURALS)))
    return frozenset({key, _SINGULAR.get(key, key), *(each for each in stems if len(each) >= _LEAST_LETTERS)})


@lru_cache(maxsize=4096)
def roots(key: str) -> frozenset[str]:
    """Two words that share one of these are forms of each other: swims, swam and swimming."""
    verbs = {stem for stem in _stems(key, _TENSE_ENDINGS) if listed(stem) and _begins_with(key, stem)}
    return singulars(key) | {_PLAIN_VERB.get(key, key), *(v for v in verbs if re.search("[aeiouy]", v))}


def _stems(key: str, endings: Iterable[tuple[str, str]]) -> set[str]:
    return {re.sub(ending, stem_end, key) for ending, stem_end in endings} - {key, ""}


def _begins_with(key: str, stem: str) -> bool:
    """By sound, so that caring is not from car. A word that the dictionary lacks is taken on trust."""
    return not listed(key) or any(
        whole.translate(_VOICELESS).startswith(part.translate(_VOICELESS))
        for whole in pronunciations(key)
        for part in listed(stem)
    )
