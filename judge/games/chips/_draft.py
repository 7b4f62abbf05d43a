"""A chip game while one move is being made."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from judge.games._draft import LEAST_TIME_LEFT_S, BaseDraft
from judge.games._refusal import RefusedError
from judge.games.chips._state import Game
from judge.games.chips._turn import Attempt, Clock, Stage, Turn


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


class Draft(BaseDraft[Game]):
    @property
    def turn(self) -> Turn:
        """The last turn until the next is spun for, and then that one."""
        turn = (self.game.before or self.game).turn
        assert turn
        return turn

    def change_turn(self, **changes: Any) -> None:
        turn = replace(self.turn, **changes)
        if before := self.game.before:
            self.change(before=replace(before, turn=turn))
        else:
            self.change(turn=turn)

    def clock(self, stage: Stage) -> Clock:
        clock = self.turn.spin if stage == "spin" else self.turn.steal
        assert clock
        return clock

    def change_clock(self, stage: Stage, **changes: Any) -> None:
        self.change_turn(**{stage: replace(self.clock(stage), **changes)})

    def add_attempt(self, attempt: Attempt) -> Attempt:
        """Its id is when it began, in milliseconds, or the next that is free."""
        attempts, number = self.turn.attempts, round(attempt.onset_s * 1000)
        while any(each.id == number for each in attempts):
            number += 1
        attempt = replace(attempt, id=number, ruling=replace(attempt.ruling, onset_s=attempt.onset_s))
        in_order = sorted((*attempts, attempt), key=lambda each: (each.onset_s, each.kind == "guess"))
        self.change_turn(attempts=tuple(in_order))
        return attempt

    def change_attempt(self, attempt: int, **changes: Any) -> None:
        attempts = (replace(each, **changes) if each.id == attempt else each for each in self.turn.attempts)
        self.change_turn(attempts=tuple(attempts))

    def team_called(self, name: str) -> str:
        for team in self.game.teams:
            if team.side.answers_to(name):
                return team.name
        raise RefusedError(f"Nobody called “{name}” is playing.")

    def restart_clocks(self, stopped_s: float) -> None:
        self.note_stop(stopped_s)
        if self.game.buzzer_s is not None:
            stage, now_s = self.turn.stage, self.game.now_s
            clock = self.clock(stage)
            left_s = max(clock.buzzer_s - max(stopped_s, clock.starts_s), LEAST_TIME_LEFT_S)
            # The start moves too, so that the top goes on from the speed that it had.
            starts_s = min(now_s, now_s + left_s - (clock.buzzer_s - clock.starts_s))
            self.change_clock(stage, starts_s=starts_s, buzzer_s=now_s + left_s)

    def note_stop(self, stopped_s: float) -> None:
        if self.game.played:
            self.change_turn(stops=(*self.turn.stops, (stopped_s, self.game.now_s)))
        self.wait_again()

    def go_back_to(self, earlier: Game) -> None:
        present = self.game
        super().go_back_to(replace(earlier, timers=present.timers))
        for had, has in zip(present.teams, earlier.teams, strict=True):
            if lost := [chip for chip in had.chips if chip not in has.chips]:
                points, count = present.worth(lost)
                text = f"{counted(count, 'chip')} back from {has.name}."
                self.tell("chips_lost", text, side=has.name, chips=count, points=points)
            if won := [chip for chip in has.chips if chip not in had.chips]:
                self.tell_of_chips(has.name, won)

    def tell_of_chips(self, side: str, chips: Sequence[int]) -> None:
        points, count = self.game.worth(chips)
        text = f"{counted(count, 'chip')} to {side}, for {counted(points, 'point')}!"
        self.tell("chips_won", text, side=side, chips=count, points=points)
