"""Runs the live view: draws the party, and passes keys on."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rich.console import Group
from rich.live import Live
from rich.text import Text

from judge.cli._console import out, text
from judge.cli._meter import level_bar
from judge.cli.terminal._chip_controls import ChipControls
from judge.cli.terminal._controls import Controls
from judge.cli.terminal._frame import Frame
from judge.cli.terminal._keyboard import ENTER, keyboard
from judge.cli.terminal._lines import wrapped
from judge.cli.terminal._screen import draw
from judge.cli.terminal._song_controls import SongControls
from judge.games._sides import Side
from judge.table._chip_view import ChipView
from judge.table._either_view import mask_for
from judge.table._kinds import kind_of
from judge.table._live_game import LiveGame
from judge.table._party import Party
from judge.table._song_view import View

_FRAME_S = 0.1
_RESTING_FRAME_S = 0.5  # drawing is most of what the terminal costs a quiet room
_VOICE_FRAMES = 5  # in which the microphone check must hear someone
_HEARD_S = 1.5  # how long the check says so
_METER_CELLS = 10
_STDERR = 2
_UNPLUGGED = "Plug the microphone in again, and I'll go on."
_CONTROLS: dict[str, Callable[[Party], Controls[Any]]] = {"songs": SongControls, "chips": ChipControls}


class Terminal:
    def __init__(self, party: Party) -> None:
        self._party = party
        self.controls = _CONTROLS[party.options.game](party)
        self._live = Live(console=out, screen=True, auto_refresh=False)
        self._shown: object = None
        self._pressed: Callable[[], list[str]] = list

    def run(self, newcomers: tuple[Side, ...] | None) -> None:
        """`newcomers` have yet to begin their game. A first song game has a practice before it."""
        party = self._party
        with keyboard() as self._pressed, _without_chatter(), self._live:
            if newcomers:
                if is_first_time := not party.settings.has_practised and party.options.attended:
                    self._check_microphone()
                self.controls.notice = party.answer  # such as that no lyrics could be fetched
                party.begin(newcomers, practice=is_first_time)
            self._show([Text("Getting ready…")])
            drawn, drawn_at = None, 0.0
            while not self.controls.wants_to_quit:
                keys, game, now = self._pressed(), party.game, time.monotonic()
                if keys or game is not drawn or now > drawn_at + _RESTING_FRAME_S or not party.is_at_rest:
                    drawn, drawn_at = game, now
                    if lines := self.step(keys, out.width, out.height):
                        self._show(lines)
                time.sleep(_FRAME_S)

    def step(self, keys: list[str], width: int, height: int) -> list[Text]:
        """Acts on the keys, and gives the screen. Between two games there is none."""
        party = self._party
        if party.failure:
            raise party.failure
        if party.is_changing_games or not (live := party.live):
            return []
        kind = kind_of(live.table.game.setup)
        if self.controls.game != kind.name:  # a resumed game may be the other
            self.controls = _CONTROLS[kind.name](party)
        view = kind.view(live.table.game, family=party.settings.family)
        self.controls.follow(view)
        for key in keys:
            if not party.is_changing_games:
                self.controls.press(key, view)
        return draw(view, self._frame(live, view, width, height))

    def _show(self, lines: list[Text]) -> None:
        if (shown := (lines, out.size)) != self._shown:
            self._shown = shown
            self._live.update(Group(*lines), refresh=True)

    def _check_microphone(self) -> None:
        party, heard, done_at = self._party, 0, float("inf")
        while time.monotonic() < done_at and not party.failure and ENTER not in self._pressed():
            heard += not party.source.is_quiet
            advice = party.trouble or "Say something, so that I can check that I hear you."
            if heard >= _VOICE_FRAMES:
                advice, done_at = party.trouble or "I hear you!", min(done_at, time.monotonic() + _HEARD_S)
            lines = [
                Text(" The microphone ", "bold reverse"),
                text(f"\nPut me in the middle of the table. I am listening on: {party.source.name}\n"),
                level_bar(party.source.level),
                text(f"\n▶ {advice if party.source.is_connected else _UNPLUGGED}", "bold"),
                Text("Enter go on anyway · Ctrl-C quit, to choose another with --device", "dim"),
            ]
            self._show(wrapped(lines, out.width))
            time.sleep(_FRAME_S)

    def _frame(self, live: LiveGame, view: View | ChipView, width: int, height: int) -> Frame:
        party, controls = self._party, self.controls
        game, family, now_s = live.table.game, party.settings.family, live.now_s()
        mask = mask_for(game, family=family)
        caption = live.words and f"♪ {live.words}"
        return Frame(
            now_s=now_s,
            has_buzzed=not game.is_held and game.buzzer_s is not None and game.buzzer_s <= now_s,
            status=self._status(live, min(_METER_CELLS, width // 8)),
            story=[replace(event, text=mask(event.text)) for _, event in list(party.recent)],
            notice=mask(controls.notice or caption or party.answer or party.trouble),
            next_step=mask(self._next_step(view)),
            hints=controls.hints(view),
            sheet=controls.sheet,
            secret=controls.secret,
            width=width,
            height=height,
        )

    def _next_step(self, view: View | ChipView) -> str:
        if self.controls.question:
            return str(self.controls.question)
        if not self._party.source.is_connected:
            return _UNPLUGGED
        if view.winners and not (view.dispute or view.is_paused):
            return "Press Enter to play again with the same sides."
        if self._party.source.ended_s is not None and view.phase in ("calling", "ready") and not view.dispute:
            return "The recording has ended. Press c to challenge its last ruling, or q to quit."
        if isinstance(view, ChipView) and view.phase == "ready" and not (view.dispute or view.is_paused):
            return _before_the_spin(view)
        return view.next_step

    def _status(self, live: LiveGame, meter_cells: int) -> list[Text]:
        party, fetched = self._party, self._party.library.progress
        doings = {
            "no microphone": not party.source.is_connected,
            "the recording has ended": party.source.ended_s is not None,
            "speaking": live.announcer.is_speaking,
            "thinking": live.is_thinking,
        }
        doing = next((words for words, holds in doings.items() if holds), "listening")
        return [
            *([Text("fetching songs: {:,} of {:,}".format(*fetched), "dim")] if fetched else []),
            *([] if party.settings.sound else [Text("muted", "yellow")]),
            Text.assemble((f"{doing} ", "dim"), level_bar(party.source.level, meter_cells)),
        ]


def _before_the_spin(view: ChipView) -> str:
    if view.turn is None or view.turn.question:
        return view.next_step
    giver = view.turn.giver or f"One of {view.turn.team}"
    return f"Look away, everyone! {giver}, press v to see the item. Then say “Judge, go”."


@contextmanager
def _without_chatter() -> Iterator[None]:
    """Sound drivers write their complaints straight to standard error, and so over the screen."""
    usual, nowhere = os.dup(_STDERR), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, _STDERR)
    try:
        yield
    finally:
        os.dup2(usual, _STDERR)
        os.close(usual)
        os.close(nowhere)
