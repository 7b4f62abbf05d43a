"""Turns the sound of a room into either game's moves, in the order in which they happened."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, TypeVar

from judge.audio._chunks import SAMPLE_RATE, Samples
from judge.audio._takes import Patience, Take, TakeDetector
from judge.games import _moves as moves
from judge.hearing._order_ear import OrderEar
from judge.hearing._orders import Order
from judge.table._either_game import Game
from judge.table._table import Table, Update

_Game = TypeVar("_Game", bound=Game)


class BaseListener(ABC, Generic[_Game]):
    """A clock runs out only when all that began before has been heard, so a slow model changes nothing."""

    _commands: Mapping[str, type[moves.Move]]  # the moves that need only their word

    def __init__(self, table: Table[_Game], order_ear: OrderEar, start: int) -> None:
        self._table, self._order_ear = table, order_ear
        self._detector = TakeDetector(start)
        self.position = start

    def cut(self) -> None:
        """Rules on all that there is so far, though a player may be in mid-line."""
        for take in self._detector.finish():
            self._consider(take)
        self._hand_in()
        self._run_clocks(self.position / SAMPLE_RATE)

    @abstractmethod
    def _patience(self) -> Patience: ...

    @abstractmethod
    def _consider(self, take: Take) -> None: ...

    @abstractmethod
    def _orders_in(self, take: Take, order_ear: OrderEar) -> list[Order]: ...

    @abstractmethod
    def _listen_for_play(self, take: Take) -> object:
        """In sound that holds no order."""

    @abstractmethod
    def _hand_in(self) -> None:
        """Whatever was held back in case more of it should come."""

    @abstractmethod
    def _has_opened_a_clock(self, before: _Game) -> bool: ...

    def _feed(self, block: Samples) -> None:
        self.position += len(block)
        self._detector.patience = self._patience()
        for take in self._detector.feed(block):
            self._consider(take)

    def _obey_orders_in(self, take: Take) -> Take:
        """Gives what is left after the last."""
        for order in self._orders_in(take, self._order_ear):
            self._listen_for_play(take.between(take.start, order.start))
            self._hand_in()
            self._run_clocks(order.start / SAMPLE_RATE)
            self._obey(order)
            take = take.between(order.end, take.end)
        return take

    def _ordered_until_s(self, position: int) -> float:
        """No order begins before this, if no take begins before the position."""
        lead_in = self._order_ear.pending_since
        return (position if lead_in is None else lead_in) / SAMPLE_RATE

    def _run_clocks(self, until_s: float) -> None:
        while (deadline_s := self._table.game.deadline_s) is not None and deadline_s <= until_s:
            self._make(moves.Elapse(at_s=deadline_s))

    def _make(self, move: moves.Move) -> None:
        """The move happened a while ago, but people's time to act runs from when they see its result."""
        before = self._table.game
        self._table.make(move)
        game = self._table.game
        is_asking = game.due_s not in (None, before.due_s)
        if game.attended and (is_asking or self._has_opened_a_clock(before)):
            self._table.make(moves.Shown(at_s=self.position / SAMPLE_RATE))

    def _obey(self, order: Order) -> None:
        table, at_s = self._table, order.end / SAMPLE_RATE
        match order.kind, order.text:
            case "command", ("yes" | "no") as answer:
                table.make(moves.Answer(answer == "yes", at_s=at_s))
            case "command", "replay":
                table.show(Update(table.game, wants_replay=True))
            case "command", "challenge":
                table.make(moves.Challenge(at_s=at_s))
            case "command", command:
                table.make(self._commands[command](at_s=at_s))
            case _:
                table.answer("Sorry, I didn't catch that.")
