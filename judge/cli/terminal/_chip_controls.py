"""The chip game's own keys, and how they are explained to the table."""

import time

from judge.cli.terminal._controls import Controls
from judge.cli.terminal._keyboard import ENTER, LEFT, RIGHT
from judge.cli.terminal._keys import FOR_ANY_GAME, SEATS
from judge.games import _moves as moves
from judge.games.chips._moves import Foul, GotIt, Spin
from judge.games.chips._state import Game
from judge.table._chip_view import ChipView, Secret, secret_of

REVEAL_S = 4.0
_PLAIN: dict[str, moves.Move] = {"g": GotIt(), "f": Foul(), "x": moves.GiveUp()}


class ChipControls(Controls[ChipView]):
    game = "chips"
    help = (
        ("v", f"Show the item for {REVEAL_S:g} seconds, while the others look away"),
        ("Enter", "Spin the top. “Judge, go”"),
        ("g", "They got it, and I missed it. In a Big Question, one more answer"),
        ("1 to 4", "The same, for that team"),
        ("f", "Call a foul that I can't hear, such as a gesture"),
        ("x", "Give up, and stop the clock. “Judge, pass”"),
        *FOR_ANY_GAME,
    )
    _revealed: Secret | None = None
    _hides_at = 0.0

    @property
    def secret(self) -> Secret | None:
        """Only the item that was asked for: the next turn's may come sooner than it hides."""
        is_shown = time.monotonic() < self._hides_at and self._revealed == self._item()
        return self._revealed if is_shown else None

    def press(self, key: str, view: ChipView) -> None:
        """Any key hides the item."""
        was_shown, self._revealed = self.secret is not None, None
        if not (was_shown and key.lower() == "v"):
            super().press(key, view)

    def _move_on(self) -> None:
        super()._move_on()
        self._revealed = None

    def _hints(self, view: ChipView) -> list[str]:
        if view.dispute:
            return ["y yes", "n no", "l listen", *(["← → another take"] if view.dispute.others else [])]
        if view.question:
            return ["y yes", "n no", "c challenge"]
        has_item = view.turn is not None and not view.turn.question
        item, challenge = ["v show the item"] * has_item, ["c challenge"] * view.can_be_challenged
        return {
            "ready": [*item, "Enter go", *challenge, *["u undo"] * (view.round > 1)],
            "spin": ["g got it", *["f foul"] * has_item, *challenge, "x give up", "Space pause", *item],
            "steal": ["g they got it", *challenge, "x give up", "Space pause"],
            "over": ["Enter play again", "q quit", *challenge, "u undo"],
        }[view.phase]

    def _command(self, key: str, view: ChipView) -> None:
        if key in _PLAIN:
            self._tap(_PLAIN[key])
        elif key == ENTER and view.phase == "over" and not (view.dispute or view.is_paused):
            self._party.play_again()
        elif key == ENTER:
            self._tap(Spin())
        elif key in SEATS:
            self._tap(GotIt(self._seated(key, view.sides).name))
        elif key in (LEFT, RIGHT) and (dispute := view.dispute):
            self._turn_dispute(key, dispute.attempt.id, [each.id for each in dispute.others])
        elif key == "v":
            self._revealed, self._hides_at = self._item(), time.monotonic() + REVEAL_S
            self.notice = "" if self._revealed else "There is nothing secret to show."
        else:
            super()._command(key, view)

    def _item(self) -> Secret | None:
        game = self._party.game
        return secret_of(game, family=self._party.settings.family) if isinstance(game, Game) else None
