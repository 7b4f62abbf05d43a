"""Finds which words of a take are a command, a name or a total."""

from dataclasses import replace

from judge.hearing import _phrasebook as book
from judge.hearing._clauses import Break, Clauses
from judge.hearing._meanings import guesses
from judge.hearing._orders import Menu
from judge.hearing._phrasebook import Phrase
from judge.hearing._reading import Reading

SOUNDS_RIGHT = 0.75  # one wrong sound in four, or two near ones in three
_MAY_BE_NAME = 0.45
_LONGEST_COMMAND = 6
LONGEST_UNCLEAR = 3


def short_order(words: Clauses, start: int, place: int, menu: Menu) -> Reading | None:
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
    if len(body) > LONGEST_UNCLEAR + 1:
        return None
    is_unclear = words.before(place) >= Break.COMMA and words.keys[place] not in book.NOT_ADDRESSING
    is_unclear &= end - place <= LONGEST_UNCLEAR and end == len(words)
    heard = _plain_body(words, body)
    return replace(
        reading, kind="unclear" if is_unclear else "other", text=" ".join(heard), body=body, heard=heard
    )


def bare_name(words: Clauses, menu: Menu) -> list[Reading]:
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
    keys = book.without_courtesy(words.keys[body.start : body.stop])
    return keys[:1] if len(set(keys)) == 1 else keys  # "yes, yes"
