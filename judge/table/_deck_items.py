"""Makes an item from a deck's Prompt and Answers cells."""

import re

from judge.games.chips._deck import Category, Item
from lyric_corpus._cleaning import clean_name
from lyric_corpus._names import name_key
from lyric_corpus._numbers import number_words
from lyric_corpus._textfile import UnreadableTextError

MOST_CHARACTERS = 200  # in a chip's name, a prompt, or one way to say an answer
MOST_WAYS = 500  # of saying all of one item's answers

_STRAIGHT_QUOTES = str.maketrans("‘’‚“”„", "'''\"\"\"")
_QUOTED = re.compile(r'"([^"]*)"')

_NUMBERS = {" ".join(number_words(str(number))): number for number in range(100)}
_NUMBER = "|".join([r"\d+", *(name.replace(" ", "[- ]") for name in sorted(_NUMBERS, key=len, reverse=True))])
# Not the number in "4-legged", "four legged", "1990s" or "2.5".
_COUNT = rf"({_NUMBER})(?![\w']|[-‐‑–]\w|[.,/]\d| (?:legged|sided|wheeled|hundred|thousand|letter words)\b)"
_ASKING = "name|list|give|say|tell|find|shout|call|think of|come up with|what are|which"
_FILLER = "me|us|out|any|all|the|just|only|another|at least|exactly"
# The surest first. A number anywhere else describes the things, as in "Name animals with 4 legs".
_PLACES_OF_COUNT = (
    re.compile(rf"\b(?:{_ASKING}):?(?: (?:{_FILLER}))* {_COUNT}"),
    re.compile(rf"(?:\(|: | - | x ?){_COUNT}\)?[.?!]?$"),
    re.compile(rf"(?:^(?:\w+ )?|: ){_COUNT}"),
)


def plain(cell: str) -> str:
    """One line, whichever quotation marks and spaces the editor chose."""
    text = clean_name(cell).translate(_STRAIGHT_QUOTES)
    return quoted[1].strip() if (quoted := _QUOTED.fullmatch(text)) else text


def check_length(text: str, what: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise UnreadableTextError(f"has {what} over the limit of {MOST_CHARACTERS} characters. Shorten it")


def read_item(category: Category, prompt: str, answers: str) -> Item:
    prompt = plain(prompt)
    if not prompt:
        raise UnreadableTextError("has no prompt. Write one, or delete the row")
    check_length(prompt, "a prompt")
    written = _split(answers)
    if category == "Big Question":
        return _big_question(prompt, _different(written))
    # The clue-giver is shown the prompt, so a team that says it has won, whatever else is listed.
    ways = [prompt, *(way for answer in written for way in answer)] if written else prompt.split("/")
    if not (sayable := _sayable(ways)):
        raise UnreadableTextError("has no answer that can be said. Write it in words under Answers")
    return Item(prompt, _different([sayable]))


def _split(answers: str) -> list[list[str]]:
    between = ";" if ";" in answers else "\n"  # a cell may list one on each line
    if answers.count(between) + answers.count("/") >= MOST_WAYS:
        raise UnreadableTextError(f"is over the limit of {MOST_WAYS} answers and ways to say them")
    return list(filter(None, (_sayable(answer.split("/")) for answer in answers.split(between))))


def _sayable(ways: list[str]) -> list[str]:
    sayable = [plain(way) for way in ways if any(map(str.isalnum, way))]
    check_length(max(sayable, key=len, default=""), "an answer")
    return sayable


def _different(answers: list[list[str]]) -> tuple[tuple[str, ...], ...]:
    """An answer that is listed twice is one answer, and no way of saying it belongs to two."""
    kept: list[dict[str, str]] = []  # each answer's ways, by their lower case
    owners: dict[str, dict[str, str]] = {}
    for ways in answers:
        answer = owners.get(name_key(ways[0]), {})
        if not answer:
            kept.append(answer)
        for way in ways:
            if owners.setdefault(name_key(way), answer) is answer:
                answer.setdefault(way.lower(), way)
    return tuple(tuple(answer.values()) for answer in kept)


def _big_question(prompt: str, answers: tuple[tuple[str, ...], ...]) -> Item:
    needed = _count_asked_for(prompt)
    least = 2 * needed - 1  # the first team can stop one short, and the steal needs new ones
    if len(answers) < least:
        raise UnreadableTextError(
            f"has too few answers: a Big Question that asks for {needed} needs at least {least}, to leave "
            f"enough for a steal, and it lists {len(answers)}. Put ; between different answers"
        )
    return Item(prompt, answers, needed)


def _count_asked_for(prompt: str) -> int:
    found = next(filter(None, (place.findall(prompt.lower()) for place in _PLACES_OF_COUNT)), [])
    counts = {int(text) if text.isdecimal() else _NUMBERS[text.replace("-", " ")] for text in found}
    if len(counts) != 1 or 0 in counts:
        raise UnreadableTextError(
            'is a Big Question that does not say how many answers it needs. Word it like "Name 3 pets"'
        )
    return counts.pop()
