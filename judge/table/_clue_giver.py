"""Tells the clue-giver from the guessers: by voice, and by what each of them is likely to say."""

import re
from collections.abc import Sequence

from judge.games.chips._said import WITH_CLUES, Said, Sureness
from judge.games.chips._turn import Turn
from judge.hearing._recognition import Person
from judge.hearing._speaking_voice import same_voice
from judge.hearing._voiceprint import Voiceprint
from lyric_corpus._words import word_keys

# All figures are log-odds that words are the clue-giver's.
_SURE = 4.0
_WORTH_ASKING = 0.0
_MOST_FROM_A_VOICE = 7.0  # either way
_A_GUESS = -1.0  # a few words, or a question
_THE_ANSWER = -2.0  # the clue-giver knows better than to blurt it out
_A_CLUE = 2.0  # a sentence, where clues are spoken
_THE_FIRST_CLUE = 4.0  # nobody can guess before it
_THE_FIRST_WORDS = 3.0  # the same, but few enough for a wild guess
_TALK = -0.5  # a sentence, where the clue-giver must be silent
_SAME_PERSON = 3.0

_LONGEST_GUESS = 3  # words, besides the answer's own
_GUESSING = re.compile(
    r"(\S+ )?(is (it|that|he|she)|are (they|you)|could it|(how|what) about|maybe|do you mean"
    r"|i (think|know|bet|guess|got it) (it|that)|it (must|has to) be)\b"
)
_MOST_TAKES = 8  # of one voice


class ClueGiver:
    """Whoever says "Judge, go" is taken for the clue-giver, unless they said it for another team too."""

    def __init__(self) -> None:
        self._turn: Turn | None = None
        self._voice: list[Voiceprint] = []  # this turn's clue-giver's
        self._earlier: dict[tuple[str, str | None], list[Voiceprint]] = {}  # by team and name
        self._last_go: tuple[str, Voiceprint] | None = None
        self._has_spoken = False  # anyone, in this turn

    def said_go(self, turn: Turn, voice: Voiceprint | None) -> None:
        self._follow(turn)
        last, self._last_go = self._last_go, (turn.team, voice) if voice else None
        is_the_host = last and voice and last[0] != turn.team and same_voice(voice, [last[1]]) >= _SURE
        if voice and not is_the_host:
            self._voice.append(voice)

    def place(self, turn: Turn, said: Said, voice: Voiceprint | None, people: Sequence[Person]) -> Sureness:
        """Whether the clue-giver said it. A sure voice is remembered."""
        self._follow(turn)
        is_a_guess = _is_like_a_guess(turn, said)
        odds = self._by_voice(turn, voice, people) + self._by_words(turn, said, is_a_guess=is_a_guess)
        enough = _SURE if self._voice and self._has_spoken else _A_CLUE
        self._has_spoken = True
        if voice and odds >= enough and not said.guesses:
            self._voice = [*self._voice, voice][-_MOST_TAKES:]
        if odds < _WORTH_ASKING:
            return "no"
        # So few words never prove a voice. They may lose a turn only if the table agrees.
        could_foul = turn.category not in WITH_CLUES or said.giveaways
        return "yes" if odds >= _SURE and not (is_a_guess and could_foul) else "likely"

    def _follow(self, turn: Turn) -> None:
        last, self._turn = self._turn, turn
        if last and (last.rolled_s, last.team) != (turn.rolled_s, turn.team):
            known = self._earlier.get((last.team, last.giver), []) if last.giver else []
            self._earlier[last.team, last.giver] = [*known, *self._voice][-_MOST_TAKES:]
            self._voice, self._has_spoken = [], False

    def _by_voice(self, turn: Turn, voice: Voiceprint | None, people: Sequence[Person]) -> float:
        if voice is None:
            return -_SAME_PERSON
        earlier = self._earlier.get((turn.team, turn.giver), []) if turn.giver else []
        own = [same_voice(voice, takes) for takes in [[*earlier, *self._voice]] if takes]
        others = [
            same_voice(voice, takes)
            for (team, name), takes in self._earlier.items()
            if takes and (team != turn.team or name != turn.giver)
        ]
        # A voice that was learned from singing can speak for a person, but never against.
        for person in (each for each in people if each.takes and turn.giver):
            if (odds := same_voice(voice, person.takes)) > 0:
                (own if person.name == turn.giver else others).append(odds)
        odds = max(own, default=0.0)
        rival = max(others, default=0.0)
        odds -= rival if rival > max(odds, 0.0) else 0.0
        return max(-_MOST_FROM_A_VOICE, min(odds, _MOST_FROM_A_VOICE))

    def _by_words(self, turn: Turn, said: Said, *, is_a_guess: bool) -> float:
        has_clues = turn.category in WITH_CLUES
        if not is_a_guess:
            return (_A_CLUE if self._has_spoken else _THE_FIRST_CLUE) if has_clues else _TALK
        if said.guesses:
            return _THE_ANSWER
        return _THE_FIRST_WORDS if has_clues and not self._has_spoken else _A_GUESS


def _is_like_a_guess(turn: Turn, said: Said) -> bool:
    keys = [key for word in said.words for key in word_keys(word.text)]
    own = len(word_keys(turn.item.prompt))
    longest = _LONGEST_GUESS + own - 1 if said.guesses else max(_LONGEST_GUESS, own)
    is_a_line = turn.category == "Hum Along" and bool(said.guesses)
    is_guessing = bool(_GUESSING.match(" ".join(keys)))
    return is_a_line or is_guessing or len(set(keys)) <= longest
