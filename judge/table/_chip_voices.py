"""Learns a clue-giver's voice from words that can only have been theirs."""

from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.games.chips._said import WITH_CLUES
from judge.games.chips._state import Game
from judge.games.chips._turn import Attempt, Turn
from judge.table._table import Table
from judge.table._voices import KnownVoices, Voices

_LEAST_WORDS = 4  # fewer, at a turn's start, could be a wild guess


class ChipVoices(Voices):
    is_spoken = True
    _table: Table[Game]
    _turn: Turn | None = None  # the one that the game's last lessons are from
    _taught: frozenset[int] = frozenset()

    def adopt(self, known: KnownVoices) -> None:
        game = self._table.game
        self.known, self._turn, self._taught = known, game.played, frozenset(_telling(game))

    def follow(self) -> None:
        game = self._table.game
        if (turn := game.played) is None or turn is self._turn:
            return
        is_same = self._turn is not None and (self._turn.team, self._turn.rolled_s) == (
            turn.team,
            turn.rolled_s,
        )
        before, clues = self._taught if is_same else frozenset(), _telling(game)
        self._turn, self._taught = turn, frozenset(clues)
        new = self._taught - before
        sounds = {each: (turn.giver_name, self._alone(turn, clues[each])) for each in sorted(new)}
        self._teach(sounds, before - self._taught)

    def _alone(self, turn: Turn, clue: Attempt) -> Samples | None:
        """Until the next words, which may be a guess in the same take."""
        sound = self._sound_of(clue.id)
        later_s = [each.onset_s - clue.onset_s for each in turn.attempts if each.onset_s > clue.onset_s]
        return sound[: round(min(later_s) * SAMPLE_RATE)] if sound is not None and later_s else sound


def _telling(game: Game) -> dict[int, Attempt]:
    """Of a turn that is over: its first clue, which no guess can precede, and fouls that the table owned."""
    turn = game.played
    if game.before is None or turn is None or turn.giver is None:
        return {}
    clues = [each for each in turn.attempts if each.kind == "clue"]
    owned = [each for each in clues if each.is_doubtful and each.stands is False]
    first = [each for each in clues[:1] if each is turn.attempts[0] and turn.category in WITH_CLUES]
    sure = [each for each in first if not each.is_doubtful and each.words >= _LEAST_WORDS]
    return {each.id: each for each in (*sure, *owned)}
