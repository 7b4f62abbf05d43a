"""A game with its past, so that anything can be undone and redone."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from judge.games._events import Event
from judge.games._refusal import RefusedError
from judge.games.songs import _moves as moves
from judge.games.songs._draft import Draft
from judge.games.songs._game import begin, step
from judge.games.songs._state import Game, Over

_NOT_UNDONE = (moves.Pause, moves.Resume, moves.Reopen)  # they tell the table something, but are not play


class _Moment(NamedTuple):
    game: Game
    left_s: float  # when the game moved on from it
    what: str  # the step that lies between it and the present
    further: "_Moment | None"


@dataclass(frozen=True)
class History:
    game: Game
    events: tuple[Event, ...]  # of the last move
    # Each is a chain as long as the game, too deep to print or compare.
    _past: _Moment | None = field(default=None, repr=False, compare=False)
    _future: _Moment | None = field(default=None, repr=False, compare=False)

    @classmethod
    def begin(cls, setup: moves.Setup) -> Self:
        game, events = begin(setup)
        return cls(game, tuple(events))

    def after(self, move: moves.Move) -> Self:
        """Raises `RefusedError` for a move that makes no sense now."""
        if isinstance(move, moves.Undo):
            game, events, here = self._visit(self._past, move, "undo", "Undone", self._future)
            return replace(
                self, game=game, events=events, _past=self._past and self._past.further, _future=here
            )
        if isinstance(move, moves.Redo):
            game, events, here = self._visit(self._future, move, "redo", "Redone", self._past)
            return replace(
                self, game=game, events=events, _past=here, _future=self._future and self._future.further
            )
        game, told = step(self.game, move)
        if not told or isinstance(move, _NOT_UNDONE):
            return replace(self, game=game, events=tuple(told))
        past = _Moment(self.game, _stopped_s(self.game, game.now_s), told[0].text, self._past)
        return replace(self, game=game, events=tuple(told), _past=past, _future=None)

    def through(self, log: Iterable[moves.Move]) -> Iterable[Self]:
        """The history after each move of a saved game."""
        history = self
        for move in log:
            yield (history := history.after(move))

    def _visit(
        self, moment: _Moment | None, move: moves.Move, verb: str, done: str, behind: _Moment | None
    ) -> tuple[Game, tuple[Event, ...], _Moment]:
        if moment is None:
            raise RefusedError(f"There is nothing to {verb}.")
        draft = Draft(self.game)
        draft.change(now_s=max(self.game.now_s, move.at_s))
        here = _Moment(self.game, _stopped_s(self.game, draft.game.now_s), moment.what, behind)
        draft.tell("news", f"{done}: {moment.what}")
        draft.go_back_to(moment.game)
        draft.ask_again()
        draft.restart_clocks(moment.left_s)
        if isinstance(phase := draft.game.phase, Over) and phase != self.game.phase:
            draft.announce(phase.winners)
        return draft.game, tuple(draft.events), here


def _stopped_s(game: Game, now_s: float) -> float:
    return game.held_s if game.is_held else now_s
