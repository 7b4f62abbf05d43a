"""Runs the live view: draws the party, and passes keys on."""

import time
from collections.abc import Callable
from dataclasses import replace

from rich.console import Group
from rich.live import Live
from rich.text import Text

from judge.audio._microphone import MUTED
from judge.cli._console import out, text
from judge.cli._meter import level_bar
from judge.cli.terminal._controls import Controls
from judge.cli.terminal._keyboard import ENTER, keyboard
from judge.cli.terminal._screen import Frame, draw
from judge.games._sides import Side
from judge.table._party import Party
from judge.table._view import View, mask_for, view_of

_FRAME_S = 0.1
_MUTED_AFTER_S = 3.0
_VOICE_FRAMES = 5  # in which the microphone check must hear someone
_HEARD_S = 1.5  # how long the check says so
_AFTER_PRACTICE_S = 5.0


class Terminal:
    def __init__(self, party: Party) -> None:
        self._party = party
        self._controls = Controls(party)
        self._live = Live(console=out, screen=True, auto_refresh=False)
        self._pressed: Callable[[], list[str]] = list

    def run(self, newcomers: tuple[Side, ...] | None) -> None:
        """`newcomers` have yet to begin their game. The first time, they practise before it."""
        party = self._party
        with keyboard() as self._pressed, self._live, party.taking_notices():
            if newcomers and not party.settings.has_practised:
                self._check_microphone()
                party.practise(newcomers)
                self._play(until=self._practice_is_over)
                party.remember(replace(party.settings, has_practised=True))
            if newcomers and not self._controls.wants_to_quit and not self._is_in_earnest:
                party.begin(newcomers, opening_roll=True)
            self._play(until=lambda view: False)

    @property
    def _is_in_earnest(self) -> bool:
        game = self._party.game
        return game is not None and (self._party.is_between_games or not game.setup.practice)

    def _practice_is_over(self, view: View) -> bool:
        live = self._party.live
        assert live
        game = live.table.game
        wait_s = _AFTER_PRACTICE_S if game.contests else 0.0
        return self._is_in_earnest or (view.phase == "over" and live.now_s() >= game.now_s + wait_s)

    def _check_microphone(self) -> None:
        source, heard, done_at = self._party.source, 0, float("inf")
        while time.monotonic() < done_at and ENTER not in self._pressed():
            heard += not source.is_quiet
            if heard == _VOICE_FRAMES:
                done_at = min(done_at, time.monotonic() + _HEARD_S)
            advice = (
                "I hear you!"
                if heard >= _VOICE_FRAMES
                else "Say something, so that I can check that I hear you."
            )
            lines = [
                Text(" The microphone ", "bold reverse"),
                text(f"\nPut me in the middle of the table. I am listening on: {source.name}\n"),
                level_bar(source.level),
                text(f"\n▶ {self._trouble() or advice}", "bold"),
                Text("Enter go on anyway · Ctrl-C quit, and choose another with --device", "dim"),
            ]
            self._live.update(Group(*lines), refresh=True)
            time.sleep(_FRAME_S)

    def _play(self, until: Callable[[View], bool]) -> None:
        party = self._party
        while not self._controls.wants_to_quit:
            if party.failure:
                raise party.failure
            if party.live and not party.is_between_games:
                view = view_of(party.live.table.game, family=party.settings.family)
                if until(view):
                    return
                for key in self._pressed():
                    if not party.is_between_games:
                        self._controls.press(key, view)
                self._live.update(draw(view, self._frame()), refresh=True)
            time.sleep(_FRAME_S)

    def _frame(self) -> Frame:
        party, controls, live = self._party, self._controls, self._party.live
        assert live
        mask = mask_for(live.table.game, family=party.settings.family)
        typing = controls.typing
        return Frame(
            now_s=live.now_s(),
            status=self._status(),
            news=[mask(event.text) for event in list(party.recent)],
            notice=mask(controls.notice or self._trouble() or party.answer),
            typing=mask(f"{typing.question}: {typing.line}▏") if typing else None,
            sheet=controls.sheet,
            width=out.width,
            height=out.height,
        )

    def _status(self) -> Text:
        party = self._party
        notes = [
            *(
                ["fetching songs: {:,} of {:,}".format(*fetched)]
                if (fetched := party.library.progress)
                else []
            ),
            *([] if party.settings.sound else ["muted"]),
            "mic " if party.source.ended_s is None else "the recording has ended ",
        ]
        return Text.assemble((" · ".join(notes), "dim"), level_bar(party.source.level, 12))

    def _trouble(self) -> str:
        source = self._party.source
        is_muted = self._party.options.attended and not source.has_signal and source.now_s > _MUTED_AFTER_S
        return MUTED if is_muted and source.is_connected else ""
