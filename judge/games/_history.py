"""A game with its past, so that anything can be undone and redone."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple, Self

from judge.games import _moves as moves
from judge.games._draft import BaseDraft, GameT
from judge.games._events import Event
from judge.games._refusal import RefusedError

_NOT_UNDONE = (moves.Pause, moves.Resume, moves.Reopen)  # they tell the table something, but are not play


class _Moment(NamedTuple, Generic[GameT]):
    game: GameT
    left_s: float  # when the game moved on from it
    what: str  # the step that lies between it and the present
    further: "_Moment[GameT] | None"


@dataclass(frozen=True)
class BaseHistory(ABC, Generic[GameT]):
    game: GameT
    events: tuple[Event, ...]  # of the last move
    # Each is a chain as long as the game, too deep to print or compare.
    _past: _Moment[GameT] | None = field(default=None, repr=False, compare=False)
    _future: _Moment[GameT] | None = field(default=None, repr=False, compare=False)

    @abstractmethod
    def _step(self, move: moves.Move) -> tuple[GameT, list[Event]]: ...

    @abstractmethod
    def _draft(self) -> BaseDraft[GameT]: ...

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
        game, told = self._step(move)
        if not told or isinstance(move, _NOT_UNDONE):
            return replace(self, game=game, events=tuple(told))
        past = _Moment(self.game, self.game.stopped_s(game.now_s), told[0].text, self._past)
        return replace(self, game=game, events=tuple(told), _past=past, _future=None)

    def through(self, log: Iterable[moves.Move]) -> Iterable[Self]:
        """The history after each move of a saved game."""
        history = self
        for move in log:
            yield (history := history.after(move))

    def _visit(
        self,
        moment: _Moment[GameT] | None,
        move: moves.Move,
        verb: str,
        done: str,
        behind: _Moment[GameT] | None,
    ) -> tuple[GameT, tuple[Event, ...], _Moment[GameT]]:
        if moment is None:
            raise RefusedError(f"There is nothing to {verb}.")
        draft = self._draft()
        draft.change(now_s=max(self.game.now_s, move.at_s))
        here = _Moment(self.game, self.game.stopped_s(draft.game.now_s), moment.what, behind)
        draft.tell("news", f"{done}: {moment.what}")
        draft.go_back_to(moment.game)
        draft.ask_again()
        draft.restart_clocks(moment.left_s)
        if draft.game.winners != self.game.winners:
            draft.announce(draft.game.winners)
        return draft.game, tuple(draft.events), here
